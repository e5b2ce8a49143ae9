package weft.diagnose.network;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Activity;
import weft.table.TimeRange;
import weft.units.Human;

/** Tells of trouble that counters or packets show, but that the run gives no means to price. */
public final class Hints implements Rule {
  /** Congestion control marks a packet now and then on any busy link. */
  private static final double LEAST_PACKET_SHARE = 0.01;

  /** A tick lasts a nanosecond or more, so this is 2% of the time at the least. */
  private static final double LEAST_TICKS_PER_S = 2e7;

  /** Transfers at half their speed would have cost twice what a finding has to. */
  private static final double LEAST_TRANSFER_SHARE = 4 * Subject.LEAST_SHARE;

  /** The highest share among the captures of the job's time, which a quiet one must not dilute. */
  private static final String FLOWS =
      """
      SELECT count(*), max(marked / packets), max(notices / packets), max(resent / packets),
        max(not_ready / packets)
      FROM (
        SELECT sum(packets) AS packets, sum(ecn_marked) AS marked, sum(cnps) AS notices,
          sum(retransmits) AS resent, sum(rnr_naks) AS not_ready
        FROM flows WHERE packets > 0 AND end_ns >= ? AND start_ns <= ? AND %s
        GROUP BY run, source_id)
      HAVING count(*) > 0
      """;

  private record Shares(
      long captures, double marked, double notices, double resent, double notReady) {}

  @Override
  public List<Finding> examine(Subject subject) {
    if (subject.lostNs(Activity.TRANSFER) == 0) {
      TimeRange range = subject.job().range();
      String sql = FLOWS.formatted(subject.sameWorld("run"));
      subject
          .data()
          .list(Shares.class, sql, range.startNs(), range.endNs())
          .forEach(shares -> ofCaptures(subject, shares));
      ofWaits(subject);
      ofTotals(subject);
    }
    return List.of();
  }

  private static void ofCaptures(Subject subject, Shares shares) {
    Map<String, Double> signs = new LinkedHashMap<>();
    signs.put("were marked by a congested switch", shares.marked);
    signs.put("were notices of congestion", shares.notices);
    signs.put("were sent again, as after a loss to a bad or overloaded link", shares.resent);
    signs.put("told a sender that no receive was posted", shares.notReady);
    String whose = shares.captures > 1 ? "one capture's" : "the captured";
    signs.forEach(
        (sign, share) -> {
          if (share >= LEAST_PACKET_SHARE) {
            subject.cannotJudge(
                "%s of %s packets %s. `weft flows` shows whose."
                    .formatted(Human.share(share), whose, sign));
          }
        });
  }

  private static void ofTotals(Subject subject) {
    double share = subject.share(subject.split().costNs(Activity.TRANSFER));
    if (!subject.split().traced()
        && !Transfers.onOneHost(subject)
        && subject.baseline().isEmpty()
        && subject.findings().isEmpty()
        && share >= LEAST_TRANSFER_SHARE) {
      subject.cannotJudge(
          ("%s of the time went to transfers, and totals do not show whether they were slow. Record"
                  + " a trace, or pass another run as --baseline.")
              .formatted(Human.share(share)));
    }
  }

  /** Where transfers between hosts were timed, they have had their say. */
  private static void ofWaits(Subject subject) {
    if (subject.split().traced() && !Transfers.onOneHost(subject)) {
      return;
    }
    Readings.of(subject)
        .highest(Readings.TRANSMIT_WAIT, Stretches.of(subject.job().range()))
        .filter(port -> port.curve().mean() >= LEAST_TICKS_PER_S)
        .ifPresent(
            port ->
                subject.cannotJudge(
                    ("%s had data and could not send for %s ticks a second, which points to"
                            + " congestion. A tick's length is unknown, so to see the cost, pass a"
                            + " run from a quiet time as --baseline.")
                        .formatted(port.where(), Human.number(port.curve().mean()))));
  }
}
