package weft.diagnose.storage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;
import weft.units.Human;

/**
 * One rank reads or writes while the others wait. Only their waiting is lost: shared out, the
 * requests would take the mean rank as long as they do now.
 */
public final class SerialIo implements Rule {
  /** Of a place's bytes, or calls if it moves none. The rest allows for others' logs and inputs. */
  private static final double SOLE_SHARE = 0.8;

  /** Text takes up to four times the bytes of the numbers that it spells. */
  private static final double LEAST_PASSED_ON = 0.25;

  @Override
  public List<Finding> examine(Subject subject) {
    Ledger ledger = Ledger.of(subject);
    if (!ledger.hasPeers()) {
      return List.of();
    }
    Map<Place, Double> all = new HashMap<>();
    Map<Rank, Map<Place, Double>> own = new HashMap<>();
    for (Load load : FileCalls.of(subject).loads()) {
      double amount = load.operation().movesData() ? load.bytes() : load.calls();
      all.merge(load.kind().place(), amount, Double::sum);
      Rank rank = load.rank();
      if (rank != null) {
        own.computeIfAbsent(rank, r -> new HashMap<>())
            .merge(load.kind().place(), amount, Double::sum);
      }
    }
    Map<Rank, Claim> claims = new HashMap<>();
    for (Load load : FileCalls.of(subject).where(load -> !MetadataIo.isMetadata(load))) {
      Rank rank = load.rank();
      Place place = load.kind().place();
      double amount = own.getOrDefault(rank, Map.of()).getOrDefault(place, 0.0);
      if (rank != null && amount > 0 && amount >= SOLE_SHARE * all.getOrDefault(place, 0.0)) {
        claims.computeIfAbsent(rank, r -> new Claim()).add(load, ledger.leftNs(load));
      }
    }
    List<Finding> findings = new ArrayList<>();
    for (Rank rank : subject.job().ranks()) {
      Optional.ofNullable(claims.get(rank))
          .filter(claim -> claim.sum(Load::bytesMoved) > 0)
          .ifPresent(claim -> findings.addAll(examine(subject, rank, claim)));
    }
    return findings;
  }

  private static List<Finding> examine(Subject subject, Rank rank, Claim claim) {
    Ledger ledger = Ledger.of(subject);
    Map<Rank, Double> waits = ledger.waitsBehindExcess(claim);
    double lostNs = ledger.meanNs(waits);
    if (subject.share(lostNs) < Subject.LEAST_SHARE) {
      return List.of();
    }
    boolean writes =
        claim.sum(load -> load.operation() == Operation.READ ? load.timeNs() : 0)
            < claim.sum(Load::timeNs) / 2;
    Operation way = writes ? Operation.WRITE : Operation.READ;
    double bytes = claim.sum(load -> load.operation() == way ? load.bytes() : 0);
    double passed = Funnel.bytes(subject, rank, writes);
    boolean forAll = passed >= LEAST_PASSED_ON * bytes;
    boolean small =
        claim.sum(load -> SmallIo.isSmall(load) ? load.timeNs() : 0) > claim.sum(Load::timeNs) / 2;
    // A rank's own small requests want joining, not sharing out.
    if (small && !forAll && !ledger.presumesWaits()) {
      return List.of();
    }
    Place place = claim.byPlace().get(0).worst().kind().place();
    String evidence =
        "Rank %d alone %s %s in %s, most of that time in %s%s.%s %s"
            .formatted(
                rank.rank(),
                writes ? "wrote" : "read",
                Human.bytes(bytes),
                Words.time(claim.sum(Load::timeNs)),
                place,
                Wording.onFiles(subject, place, List.of(rank)),
                forAll
                    ? " It %s %s more than its peers."
                        .formatted(writes ? "received" : "sent", Human.bytes(passed))
                    : "",
                ledger.presumesWaits()
                    ? "This input shows no MPI calls, so the others may have waited or worked meanwhile."
                    : "The mean rank waited %s for that.".formatted(Words.time(lostNs)));
    Confidence confidence =
        ledger.presumesWaits() ? Confidence.LOW : forAll ? Confidence.HIGH : Confidence.MEDIUM;
    String advice = advice(writes, small, ledger.presumesWaits());
    return ledger.settle(
        claim,
        waits,
        lostNs,
        () ->
            new Finding(
                Cause.SERIAL_IO,
                lostNs,
                List.of(rank.rank()),
                Finding.hosts(List.of(rank)),
                claim.range(),
                confidence,
                evidence,
                advice));
  }

  private static String advice(boolean writes, boolean small, boolean presumed) {
    return (writes
            ? "Have each rank write its own part, with MPI_File_write_at_all or parallel HDF5, or write from a thread while the job goes on."
            : "Have each rank read its own part, with MPI_File_read_at_all or parallel HDF5.")
        + (small ? " The requests are small too: blocks of 1 MiB may be the easier fix." : "")
        + (presumed ? " 'weft record' shows whether the others waited." : "");
  }
}
