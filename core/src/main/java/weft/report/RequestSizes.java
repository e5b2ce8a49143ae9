package weft.report;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.units.Human;

/**
 * The reads and writes of one class of sizes. A layer without a histogram has nulls.
 *
 * @param maxBytes null for the largest class
 */
record RequestSizes(
    long minBytes,
    @Nullable Long maxBytes,
    @Nullable Double posixReads,
    @Nullable Double posixWrites,
    @Nullable Double mpiioReads,
    @Nullable Double mpiioWrites) {

  /** Far below the stripes of parallel file systems, which are 1 MiB or more. */
  private static final long SMALL_BYTES = 100 << 10;

  /** Fewer small requests than this cost too little to mention. */
  private static final long NOTABLE_REQUESTS = 1000;

  private static final String CLASSES =
      """
      SELECT min_bytes, max_bytes,
        (sum(reads) FILTER (api = 'posix'))::DOUBLE, (sum(writes) FILTER (api = 'posix'))::DOUBLE,
        (sum(reads) FILTER (api = 'mpiio'))::DOUBLE, (sum(writes) FILTER (api = 'mpiio'))::DOUBLE
      FROM io_sizes GROUP BY min_bytes, max_bytes ORDER BY min_bytes
      """;

  static List<RequestSizes> of(Dataset data) {
    return data.list(RequestSizes.class, CLASSES);
  }

  /** Empty unless most requests to the file system were small. */
  static Optional<Finding> finding(List<RequestSizes> classes) {
    double all = classes.stream().mapToDouble(RequestSizes::posix).sum();
    double small =
        classes.stream()
            .filter(each -> each.maxBytes != null && each.maxBytes <= SMALL_BYTES)
            .mapToDouble(RequestSizes::posix)
            .sum();
    if (small < NOTABLE_REQUESTS || small <= all / 2) {
      return Optional.empty();
    }
    return Optional.of(
        Finding.note(
            "Of the %s POSIX reads and writes, %s moved %s or less."
                .formatted(
                    Human.count(Math.round(all)),
                    Human.share(small / all),
                    Human.bytes((double) SMALL_BYTES))));
  }

  private double posix() {
    return (posixReads == null ? 0 : posixReads) + (posixWrites == null ? 0 : posixWrites);
  }
}
