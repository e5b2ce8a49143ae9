package weft.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.report.Report;
import weft.run.Dataset;
import weft.table.AppUsageRow;
import weft.table.EventRow;
import weft.table.JobNodeRow;
import weft.table.Table;
import weft.traffic.Selection;
import weft.traffic.Traffic;

class SummaryTest {
  private static Site site;
  private static Dataset summary;

  @BeforeAll
  static void summarize(@TempDir Path folder) throws IOException {
    site = new Site(folder);
    site.write(
        "events.csv",
        """
        time,node,port,type,severity,count,text
        2025-03-03T01:00:00Z,leaf,1,link-error,warning,3,a
        2025-03-03T09:00:00Z,leaf,1,link-error,error,4,b
        2025-03-03T09:00:00Z,leaf,2,link-error,warning,1,c
        2025-03-04T00:00:00Z,leaf,1,link-error,warning,5,d
        2025-03-03T02:00:01Z,leaf,1,congestion,info,1,e
        2025-03-03T02:00:59Z,leaf,1,congestion,info,1,f
        2025-03-03T02:01:00Z,leaf,1,congestion,info,1,g
        """);
    site.write(
        "march.txt",
        Site.sacct(
            "7|ann|vasp|2025-03-03T01:00:00|2025-03-03T01:00:00|2025-03-03T03:00:00|COMPLETED|2|n[1-2]",
            "8|ann|vasp|2025-03-03T01:00:00|2025-03-03T04:00:00|2025-03-03T05:00:00|COMPLETED|1|n1"));
    site.write(
        "may.txt",
        Site.sacct(
            "7|bo|cp2k|2025-05-01T01:00:00|2025-05-01T01:00:00|2025-05-01T02:00:00|COMPLETED|1|n9"));
    site.write("stats-1.txt", Site.jobStats("7", ns("2025-03-03T02:00:00Z") / 1_000_000_000, 600));
    site.write("stats-2.txt", Site.jobStats("7", ns("2025-03-03T02:01:00Z") / 1_000_000_000, 900));
    site.write("stats-3.txt", Site.jobStats("7", ns("2025-05-01T01:30:00Z") / 1_000_000_000, 50));
    site.copy("format-1/raw", "job");
    site.copy("otf2/ring_trace", "ring");
    site.copy("fabric/ft2/ibnetdiscover.txt.xz", "fabric.xz");
    site.archive();
    Summary.write(site.archive, site.run, false, none -> {});
    summary = Dataset.open(site.run);
  }

  @AfterAll
  static void close() {
    summary.close();
  }

  @Test
  void sumsErrorsByPortAndDayAndCongestionByMinute() {
    assertThat(summary.list(EventRow.class, "FROM events"))
        .extracting(EventRow::timeNs, EventRow::port, EventRow::severity, EventRow::count)
        .containsExactly(
            tuple(ns("2025-03-03T02:00:59Z"), 1, "info", 2L),
            tuple(ns("2025-03-03T02:01:00Z"), 1, "info", 1L),
            tuple(ns("2025-03-03T09:00:00Z"), 1, "error", 7L),
            tuple(ns("2025-03-03T09:00:00Z"), 2, "warning", 1L),
            tuple(ns("2025-03-04T00:00:00Z"), 1, "warning", 5L));
  }

  @Test
  void quotesTheLastEventOfASum() {
    assertThat(summary.list(String.class, "SELECT text FROM events WHERE type = 'link-error'"))
        .containsExactly("b (the last of 2)", "c", "d");
  }

  @Test
  void tellsApartTwoJobsWithOneId() {
    assertThat(summary.list(AppUsageRow.class, "FROM app_usage WHERE jobs > 0"))
        .extracting("app", "dayNs", "jobs", "nodeSeconds", "lustreWriteBytes", "messages")
        .containsExactly(
            tuple("vasp", ns("2025-03-03T00:00:00Z"), 2L, 5 * 3600.0, 900L, null),
            tuple("cp2k", ns("2025-05-01T00:00:00Z"), 1L, 3600.0, 50L, null));
    assertThat(
            summary.list(
                JobNodeRow.class,
                "SELECT app, host FROM jobs JOIN job_nodes USING (job, source_id) WHERE job = '7'"))
        .map(row -> row.job() + " " + row.host())
        .containsExactlyInAnyOrder("vasp n1", "vasp n2", "cp2k n9");
  }

  @Test
  void countsTheTrafficThatTheMatrixShows() {
    List<AppUsageRow> measured =
        summary.list(AppUsageRow.class, "FROM app_usage WHERE executions = 1");
    try (Dataset raw = Dataset.open(site.inputs.resolve("job"), site.inputs.resolve("ring"))) {
      Traffic.Summary matrix = new Traffic(raw, Selection.ALL).summary(1);

      assertThat(raw.count(Table.COLLECTIVES)).isPositive();
      assertThat(measured).hasSize(2).extracting(AppUsageRow::app).contains("exchange");
      assertThat(measured.stream().mapToLong(AppUsageRow::messages).sum())
          .isEqualTo(matrix.messages());
      assertThat(measured.stream().mapToLong(AppUsageRow::messageBytes).sum())
          .isEqualTo(matrix.bytes());
    }
  }

  @Test
  void keepsTheFabricAndGetsAReport(@TempDir Path folder) {
    Report.write(summary, folder.resolve("site.html"));

    assertThat(summary.count(Table.LINKS)).isEqualTo(site.number("SELECT count(*) FROM links"));
    assertThat(folder.resolve("site.html")).content().contains("wrote the most to Lustre: 900 B");
  }

  private static long ns(String time) {
    return Instant.parse(time).getEpochSecond() * 1_000_000_000;
  }
}
