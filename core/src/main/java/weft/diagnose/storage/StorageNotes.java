package weft.diagnose.storage;

import java.util.List;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.units.Human;

/** Says why much time in file calls gave no finding. It comes after the storage rules. */
public final class StorageNotes implements Rule {
  /** I/O that takes this much of a run makes its user ask, even if it is well done. */
  private static final double NOTABLE_SHARE = 0.2;

  private static final String UNTIMED =
      "SELECT count(*) > 0 AND count(time_ns) = 0 FROM profile WHERE file IS NOT NULL AND %s";

  @Override
  public List<Finding> examine(Subject subject) {
    Throttle.of(subject)
        .ifPresent(
            throttle ->
                subject.note(
                    "File I/O was throttled to %s for each host. The time that this accounts for is no finding."
                        .formatted(Human.bytesPerSecond(throttle.bytesPerSecond()))));
    if (FileCalls.of(subject).loads().isEmpty()) {
      String sql = UNTIMED.formatted(subject.job().ownsTotals());
      if (subject.data().list(Boolean.class, sql).get(0)) {
        subject.cannotJudge("The file calls have no times. With strace, add -T.");
      }
      return List.of();
    }
    Ledger ledger = Ledger.of(subject);
    Claim large = ledger.claim(load -> !SmallIo.isSmall(load) && !MetadataIo.isMetadata(load));
    double share = subject.share(subject.perRank(large.ns()));
    double bytes = large.sum(Load::bytesMoved);
    if (share >= NOTABLE_SHARE && bytes > 0 && subject.baseline().isEmpty()) {
      subject.note(
          "Large reads and writes took %s of the time, at %s for each rank%s. Only a --baseline can show whether all of the storage was slower than usual."
              .formatted(
                  Human.share(Math.min(1, share)),
                  Human.bytesPerSecond(1e9 * bytes / large.sum(Load::timeNs)),
                  ledger.presumesWaits() && large.worst().kind().mayBeCollective()
                      ? ", with any waiting in collective MPI-IO"
                      : ""));
    }
    return List.of();
  }
}
