package weft.diagnose.storage;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;

/** Time in opens, stats and the like, beyond the few that any file needs. */
public final class MetadataIo implements Rule {
  /** Fewer, in the whole job, are no load on a metadata server. */
  private static final int LEAST_CALLS = 64;

  /** A rank may open and close a few files, unless that takes longer than to move their data. */
  private static final int USUAL_CALLS_PER_RANK = 16;

  /** To close a file that holds this much may mean to write it out. */
  private static final double FLUSHED_BYTES = 1 << 20;

  private static final int PLACES_NAMED = 3;

  static boolean isMetadata(Load load) {
    return load.operation() == Operation.METADATA
        || (load.operation() == Operation.CLOSE && load.requestBytes() < FLUSHED_BYTES);
  }

  @Override
  public List<Finding> examine(Subject subject) {
    Ledger ledger = Ledger.of(subject);
    Claim claim = ledger.claim(MetadataIo::isMetadata);
    double calls = claim.sum(Load::calls);
    if (calls < LEAST_CALLS || claim.isOneStall()) {
      return List.of();
    }
    int size = subject.job().ranks().size();
    List<Rank> ranks = claim.culprits(size);
    double dataNs =
        FileCalls.of(subject).where(load -> !isMetadata(load)).stream()
            .mapToDouble(Load::timeNs)
            .sum();
    boolean many = calls > USUAL_CALLS_PER_RANK * (ranks.isEmpty() ? size : ranks.size());
    if (!many && claim.ns() < dataNs) {
      return List.of();
    }
    Map<Rank, Double> waits = ledger.waitsInProportion(claim);
    double lostNs = subject.perRank(claim.ns()) + ledger.meanNs(waits);
    boolean lumped = claim.worst().kind().isLumped();
    return ledger.settle(
        claim,
        waits,
        lostNs,
        () ->
            new Finding(
                Cause.METADATA_IO,
                lostNs,
                Finding.numbers(ranks),
                List.of(),
                claim.range(),
                lumped ? Confidence.MEDIUM : Confidence.HIGH,
                evidence(subject, claim, ranks, dataNs)
                    + Wording.waits(ledger, ledger.meanNs(waits), lostNs),
                (many
                        ? "Keep files open between uses, put small files together in one (HDF5, tar or SquashFS), and have one rank look up and broadcast what all need."
                        : "Have fewer ranks open files: write one shared file with MPI-IO, or one for each host.")
                    + (lumped ? " 'weft record' times each of these calls, with its line." : "")));
  }

  private static String evidence(Subject subject, Claim claim, List<Rank> ranks, double dataNs) {
    List<Claim> places = claim.byPlace();
    Place top = places.get(0).worst().kind().place();
    String files = Wording.onFiles(subject, top, ranks);
    String detail =
        claim.worst().kind().isLumped()
            ? "They were made%s. Darshan keeps one time for opens, stats, closes and seeks."
                .formatted(files)
            : "The costliest were %s%s."
                .formatted(
                    calls(places.get(0)) + files,
                    places.stream()
                        .skip(1)
                        .limit(PLACES_NAMED - 1)
                        .map(place -> "; " + calls(place))
                        .collect(Collectors.joining()));
    return "%s made %s, which took %s in all, against %s for reading and writing. %s"
        .formatted(
            Wording.who(ranks),
            Wording.count(claim.sum(Load::calls), "metadata call"),
            Words.time(claim.sum(Load::timeNs)),
            Words.time(dataNs),
            detail);
  }

  private static String calls(Claim place) {
    double calls = place.sum(Load::calls);
    return "%s of %s to %s"
        .formatted(
            Wording.count(calls, "call"),
            Words.time(place.sum(Load::timeNs) / Math.max(1, calls)),
            place.worst().kind().place());
  }
}
