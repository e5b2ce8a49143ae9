package weft.report;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.faults.Logs.SECOND;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.faults.Logs;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.JobRow;
import weft.table.Row;
import weft.table.TimeRange;

class LogPageTest {
  private static final long NOON_S = Instant.parse("2025-06-17T12:00:00Z").getEpochSecond();
  private static final long DAY_NS = 86_400 * SECOND;

  @TempDir Path folder;

  @Test
  void oneSnapshotGetsNoSectionThatNeedsTimeOrSeveralPlaces() {
    Page page = page(Logs.rise((double) NOON_S, "leaf", 3, "link-error", 12, false));

    assertThat(page.sections()).extracting(Section.Content::id).containsExactly("links", "events");
    assertThat(page.heading().facts()).contains(new Heading.Fact("At", "2025-06-17 12:00 UTC"));
  }

  @Test
  void jobsAloneAreHeadedAsJobs() {
    long startNs = NOON_S * SECOND;
    Page page = page(new JobRow("1", "ada", "milc", null, startNs, startNs + DAY_NS, "FAILED", 2));

    assertThat(page.heading().title()).isEqualTo("Jobs: synthetic");
    assertThat(page.heading().facts())
        .contains(new Heading.Fact("To", "2025-06-18 12:00 UTC"), new Heading.Fact("Jobs", "1"));
    assertThat(page.sections()).isEmpty();
  }

  @Test
  void binsOfYearsAreWholeDaysFromMidnight() {
    long noonNs = NOON_S * SECOND;
    long midnightNs = noonNs - DAY_NS / 2;

    assertThat(Calendar.bins(new TimeRange(noonNs, noonNs + 1500 * DAY_NS)))
        .isEqualTo(new TimeBins(midnightNs, midnightNs + 1502 * DAY_NS, 2 * DAY_NS));
  }

  private Page page(Row row) {
    try (Dataset data = TestRuns.open(folder, List.of(row))) {
      return Report.page(data);
    }
  }
}
