package weft.diagnose.storage;

import org.jspecify.annotations.Nullable;
import weft.diagnose.time.Rank;
import weft.table.TimeRange;

/**
 * One rank's calls of one kind.
 *
 * @param id its position among the job's loads
 * @param rank null for a sum over ranks, as Darshan keeps for a shared file
 * @param requests what reached the file system: MPI-IO joins and splits its calls
 * @param bytes moved by them; for a flush, seek or close, the rank's bytes that fall to them
 * @param shortestNs 0 if unknown, as is {@code longestNs}
 */
record Load(
    int id,
    @Nullable Rank rank,
    Kind kind,
    double calls,
    double requests,
    double bytes,
    double timeNs,
    double shortestNs,
    double longestNs,
    TimeRange range) {
  Operation operation() {
    return kind.operation();
  }

  double bytesMoved() {
    return operation().movesData() ? bytes : 0;
  }

  double callNs() {
    return timeNs / Math.max(1, calls);
  }

  double requestBytes() {
    return bytes / Math.max(1, requests);
  }
}
