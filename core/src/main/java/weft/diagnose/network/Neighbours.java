package weft.diagnose.network;

import weft.diagnose.rule.Subject;
import weft.table.TimeRange;
import weft.units.Human;

/** Traffic other than the job's that the inputs show. */
final class Neighbours {
  /** Headers, and the rounds of a collective, multiply what a job gives to MPI by less. */
  private static final double FAR_MORE = 3;

  private static final String JOBS =
      """
      SELECT coalesce(any_value(e.program), e.job, 'another job'), count(DISTINCT e.host),
        sum(m.bytes)::DOUBLE, coalesce(sum(m.bytes) FILTER (m.send_ns BETWEEN ? AND ?), 0)::DOUBLE
      FROM messages m JOIN endpoints e ON e.id = m.src JOIN endpoints d ON d.id = m.dst
      WHERE NOT (%s) AND m.kind <> 'storage' AND m.send_ns BETWEEN ? AND ? AND e.host <> d.host
        AND %s
      GROUP BY e.run, e.job HAVING sum(m.bytes) > 0 ORDER BY 4 DESC, 1
      """;

  /** A job that sent as much before and after is not what changed. */
  private static final double LEAST_RISE = 2;

  private record Sender(String name, long hosts, double bytes, double bytesThen) {}

  private Neighbours() {}

  /** A sentence on the busiest other job that sent above all in that time, or an empty one. */
  static String otherJob(Subject subject, Stretches during) {
    TimeRange then = during.hull();
    TimeRange all = subject.job().range();
    double restNs = (double) Math.max(1, all.durationNs() - then.durationNs());
    String sql = JOBS.formatted(subject.job().owns("m.src"), subject.sameWorld("e.run"));
    return subject
        .data()
        .list(Sender.class, sql, then.startNs(), then.endNs(), all.startNs(), all.endNs())
        .stream()
        .filter(
            job ->
                job.bytesThen / then.durationNs()
                    > LEAST_RISE * (job.bytes - job.bytesThen) / restNs)
        .findFirst()
        .map(
            job ->
                "In that time %s sent %s from %s."
                    .formatted(
                        job.name, Human.bytes(job.bytesThen), Human.count(job.hosts, "host")))
        .orElse("");
  }

  /** A sentence on a host of the job that sent what the job did not, or an empty one. */
  static String onOwnHost(Subject subject, Stretches during) {
    Stretches rest = during.restOf(subject.job().range());
    return Readings.of(subject)
        .highest(Readings.SENT, during)
        .filter(sent -> sent.curve().mean(during) > FAR_MORE * sent.curve().mean(rest))
        .filter(sent -> sent.curve().total(during) > FAR_MORE * Volume.of(subject).bytes())
        .filter(sent -> Transfers.wereRecorded(subject))
        .map(
            sent ->
                "Meanwhile %s sent %s, far more than the job's messages explain."
                    .formatted(sent.where(), Human.bytesPerSecond(sent.curve().mean(during))))
        .orElse("");
  }
}
