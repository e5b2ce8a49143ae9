package weft.diagnose.storage;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Job;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;
import weft.units.Human;

/** Phrases that the storage rules share. */
final class Wording {

  private static final String FILES =
      """
      SELECT count(*), arg_max(file, (time_ns, file)) FROM (
        SELECT file, sum(time_ns) AS time_ns FROM profile
        WHERE name = ? AND coalesce(site, '') = ? AND NOT nested AND file IS NOT NULL AND %s
        GROUP BY file)
      """;

  private record Files(long count, @Nullable String costliest) {}

  private Wording() {}

  static String count(double count, String noun) {
    return Human.count(Math.round(count), noun);
  }

  /** The subject of a sentence; no ranks stand for all. */
  static String who(List<Rank> ranks) {
    return ranks.isEmpty() ? "The job" : Words.capital(Words.ranks(ranks));
  }

  /** The files of these ranks' calls at a place, or all ranks' if none is given: " on FILE". */
  static String onFiles(Subject subject, Place place, List<Rank> ranks) {
    Job job = subject.job();
    String whose =
        ranks.isEmpty()
            ? job.ownsTotals()
            : new Job(job.run(), job.name(), ranks, job.range()).owns("endpoint");
    String site = Objects.requireNonNullElse(place.site(), "");
    Files files =
        subject.data().list(Files.class, FILES.formatted(whose), place.name(), site).get(0);
    return files.count == 0
        ? ""
        : files.count == 1
            ? " on " + files.costliest
            : " on %s such as %s".formatted(Human.count(files.count, "file"), files.costliest);
  }

  /** A sentence on the mean rank's waits, or nothing if they are a small part of the loss. */
  static String waits(Ledger ledger, double waitsNs, double lostNs) {
    if (waitsNs < lostNs / 10) {
      return "";
    }
    return ledger.presumesWaits()
        ? " This input shows no MPI calls; if the ranks waited for the slowest, that took %s each."
            .formatted(Words.time(waitsNs))
        : " Of the loss, %s is other ranks' waiting for those calls."
            .formatted(Words.time(waitsNs));
  }
}
