package weft.diagnose.storage;

import java.util.List;
import java.util.Map;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;

/** Serial I/O with no single writer: all ranks do their part, one after the other. */
public final class TakingTurns implements Rule {
  /**
   * In strict turns, all other ranks wait for every second of I/O. Requests that overlap and only
   * vary in length come nowhere near this share of that.
   */
  private static final double LEAST_WAITING = 0.7;

  @Override
  public List<Finding> examine(Subject subject) {
    Ledger ledger = Ledger.of(subject);
    int size = subject.job().ranks().size();
    if (!ledger.hasPeers() || !subject.split().traced()) {
      return List.of();
    }
    Claim claim = ledger.claim(load -> true);
    Map<Rank, Double> waits = ledger.waitsBehindExcess(claim);
    double lostNs = ledger.meanNs(waits);
    double ownNs = subject.perRank(claim.ns());
    if (claim.isEmpty()
        || claim.isOneStall()
        || !claim.culprits(size).isEmpty()
        || lostNs < LEAST_WAITING * (size - 1) * ownNs) {
      return List.of();
    }
    Place place = claim.byPlace().get(0).worst().kind().place();
    // The calls themselves stay in the ledger: they may be too small as well.
    return ledger.settle(
        new Claim(),
        waits,
        lostNs,
        () ->
            new Finding(
                Cause.SERIAL_IO,
                lostNs,
                List.of(),
                List.of(),
                claim.range(),
                Confidence.MEDIUM,
                "The ranks took turns at %s%s. The mean rank spent %s in file calls, and %s waiting for those of the others."
                    .formatted(
                        place,
                        Wording.onFiles(subject, place, List.of()),
                        Words.time(ownNs),
                        Words.time(lostNs)),
                "Let all ranks work at once, each at its own offset, with collective MPI-IO or parallel HDF5."));
  }
}
