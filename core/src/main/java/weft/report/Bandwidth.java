package weft.report;

import static weft.report.Finding.code;

import java.util.List;
import java.util.Optional;
import weft.run.Dataset;
import weft.units.Human;

/** What an I/O benchmark measured in one test, in bytes per second, over its repetitions. */
record Bandwidth(
    String test, long ranks, long repetitions, double mean, double least, double greatest) {
  private static final int MAX_ROWS = 500;

  // Benchmarks write both tables. Other studies may have a metric of this name in any unit.
  private static final String TESTS =
      """
      SELECT replace(callpath, '->', ' '), regexp_extract(params, '\\d+')::BIGINT AS ranks,
        count(*), avg(value) AS mean, min(value), max(value)
      FROM measurements SEMI JOIN profile USING (run, source_id) WHERE metric = 'bandwidth'
      GROUP BY 1, 2 ORDER BY mean DESC, 1, 2 LIMIT %s
      """
          .formatted(MAX_ROWS);

  /** The highest first. */
  static List<Bandwidth> of(Dataset data) {
    return data.list(Bandwidth.class, TESTS);
  }

  static Optional<Finding> finding(List<Bandwidth> tests) {
    return tests.stream()
        .findFirst()
        .map(
            best ->
                Finding.note(
                    "The highest mean bandwidth was %s, with %s, in "
                        .formatted(
                            Human.bytesPerSecond(best.mean()), Human.count(best.ranks(), "rank")),
                    code(best.test()),
                    "."));
  }
}
