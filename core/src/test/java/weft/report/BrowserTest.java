package weft.report;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.report.SyntheticJob.START_NS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.exposure.Site;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.EndpointRow;
import weft.table.FlowRow;
import weft.table.PacketStatsRow;
import weft.table.RowSink;

/** Writes reports of synthetic runs, and has a script of {@code src/test/browser} use each. */
class BrowserTest {
  private static final String HOSTILE =
      "</script><!--<script><img src=x onerror=alert(1)>${style}$1\\\"'{b}{a|x}\u2028é";

  @TempDir Path folder;

  @Test
  void showsTheNumbersOfASmallJobAndFollowsTheBrush() throws Exception {
    browse("small", report(new SyntheticJob(4, 20)::addTo));
  }

  @Test
  void showsThePhasesAndTheTransportOfACapture() throws Exception {
    browse("capture", report(new SyntheticCapture(8)::addTo));
  }

  @Test
  void namesStayText() throws Exception {
    browse(
        "hostile",
        report(
            sink -> {
              // The diagnosis has to know the collective, to find a cause with names in it.
              new SyntheticJob(16, 4, name -> name.equals("MPI_Allreduce") ? name : name + HOSTILE)
                  .addTo(sink);
              sink.add(
                  new FlowRow(
                      0, 16, 7L, "ib", START_NS, START_NS, 1, 64, 0, 0, 0, 0, 0, 0, "RC", null,
                      null, 0));
              sink.add(
                  new EndpointRow(
                      16, null, null, null, HOSTILE, null, null, null, null, null, null));
              sink.add(
                  new PacketStatsRow(
                      0, 16, 7L, START_NS, START_NS + 1, HOSTILE, 0, 0, 64, 1, 64, 0, 0, 0, 0, 0));
              sink.warn(HOSTILE);
            }));
  }

  @Test
  void plotsComparesAndSavesTheModelsOfAStudy() throws Exception {
    browse("scaling", report(sink -> SyntheticStudy.addTo(sink, HOSTILE)));
  }

  @Test
  void drawsTheCongestionTreeTheSlowdownsAndTheRemediesOfASimulation() throws Exception {
    browse("simulated", report(sink -> SyntheticIncast.addTo(sink, HOSTILE)));
  }

  @Test
  void marksTheFaultsOfAFabricAndLaysARunOnItsLinks() throws Exception {
    browse("fabric", report(SyntheticIncast::addRecordedTo));
  }

  @Test
  void namesTheAggressorOfAMonthAndRegroupsItsJobs() throws Exception {
    browse("exposure", report(Site.month(1, HOSTILE, 2, 0.6)::addTo));
  }

  @Test
  void showsWhatFailedWhenAndWhereInALog() throws Exception {
    browse("log", report(sink -> SyntheticLog.addTo(sink, HOSTILE)));
  }

  @Test
  void anEmptyRunSaysSo() throws Exception {
    browse("empty", report(sink -> {}));
  }

  @Test
  void thousandsOfRanksAndFilesStaySmallAndShowTheOutliers() throws Exception {
    Path page = report(new SyntheticJob(4096, 26)::addTo);
    assertThat(Files.size(page)).isLessThan(10_000_000);
    browse("large", page);
  }

  private Path report(Consumer<RowSink> rows) {
    Path page = folder.resolve("report.html");
    try (Dataset data = Dataset.open(TestRuns.write(folder.resolve("synthetic.weft"), rows))) {
      Report.write(data, page);
    }
    return page;
  }

  private void browse(String script, Path page) throws IOException, InterruptedException {
    Path log = folder.resolve("node.log");
    Path scripts = Path.of(System.getProperty("weft.home"), "core/src/test/browser");
    Process node =
        new ProcessBuilder(
                "node",
                "--test-reporter=spec",
                scripts.resolve(script + ".test.js").toString(),
                page.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    if (!node.waitFor(5, TimeUnit.MINUTES)) {
      node.descendants().forEach(ProcessHandle::destroyForcibly);
      node.destroyForcibly();
    }
    assertThat(node.waitFor()).as("node, after npm ci:%n%s", Files.readString(log)).isZero();
  }
}
