package weft.tally;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;

/**
 * What the program did to one file. Only outermost calls count: the POSIX calls that carry out an
 * MPI-IO call would repeat its bytes and its time.
 *
 * @param processes how many ranks or other processes used the file; 0 if only their sum is known
 */
public record FileIo(
    String file,
    long bytesRead,
    long bytesWritten,
    @Nullable Long timeNs,
    long calls,
    int processes) {
  // Among calls that move bytes, these words tell the readers: pread, fgets, fscanf and so on.
  private static final String BY_FILE =
      """
      SELECT file,
        coalesce(sum(bytes) FILTER (reads), 0)::BIGINT AS bytes_read,
        coalesce(sum(bytes) FILTER (NOT reads), 0)::BIGINT AS bytes_written,
        sum(time_ns)::BIGINT AS total_ns,
        sum(calls)::BIGINT,
        count(DISTINCT endpoint)::INTEGER
      FROM (SELECT *, regexp_matches(name, 'read|get|scanf') AS reads FROM profile)
      WHERE file IS NOT NULL AND NOT nested
      GROUP BY file
      ORDER BY total_ns DESC, bytes_read + bytes_written DESC, file
      """;

  /** Largest time first. */
  public static List<FileIo> of(Dataset data) {
    return List.copyOf(data.list(FileIo.class, BY_FILE));
  }
}
