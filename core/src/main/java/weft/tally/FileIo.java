package weft.tally;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.Direction;

/**
 * What the program did to one file. Only outermost calls count: the POSIX calls that carry out an
 * MPI-IO call would repeat its bytes and its time.
 *
 * @param dataCalls those of the calls that read or wrote
 * @param processes how many ranks or other processes used the file; 0 if some are known only as a
 *     sum
 */
public record FileIo(
    String file,
    long bytesRead,
    long bytesWritten,
    @Nullable Long timeNs,
    long calls,
    long dataCalls,
    int processes) {
  private static final String BY_FILE =
      """
      SELECT file,
        coalesce(sum(bytes) FILTER (%1$s), 0)::BIGINT AS bytes_read,
        coalesce(sum(bytes) FILTER (%2$s), 0)::BIGINT AS bytes_written,
        (sum(time_ns) FILTER (time_ns >= 0))::BIGINT AS total_ns,
        sum(calls)::BIGINT,
        coalesce(sum(calls) FILTER (%1$s OR %2$s), 0)::BIGINT,
        CASE WHEN count(endpoint) = count(*) THEN count(DISTINCT endpoint) ELSE 0 END::INTEGER
      FROM profile
      WHERE file IS NOT NULL AND NOT nested
      GROUP BY file
      ORDER BY total_ns DESC, bytes_read + bytes_written DESC, file
      """
          .formatted(Direction.READ.sql(), Direction.WRITE.sql());

  /** Largest time first. */
  public static List<FileIo> of(Dataset data) {
    return List.copyOf(data.list(FileIo.class, BY_FILE));
  }
}
