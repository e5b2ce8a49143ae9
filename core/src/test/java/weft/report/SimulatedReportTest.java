package weft.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;
import weft.simulate.ScenarioFile;
import weft.simulate.SimulatedRun;

class SimulatedReportTest {
  @TempDir Path folder;

  /** All writers are on the server's leaf, so its own link is the only one that they share. */
  @Test
  void theLinkToAnOverloadedServerIsTheRootAndEveryWriterWaits() throws IOException {
    Path scenario =
        Files.writeString(
            folder.resolve("incast.toml"),
            """
            fabric = "fat-tree:radix=8,levels=2"
            servers = "node00"
            jobs = [{ pattern = "write", hosts = "node[01-03]" }]
            """);
    Path run = folder.resolve("incast.weft");
    SimulatedRun.write(ScenarioFile.read(scenario), run, false, List.of(), done -> {});

    try (Dataset data = Dataset.open(run)) {
      Page page = Report.page(data);

      assertThat(
              page.sections().stream()
                  .filter(section -> section.id().equals("fabric"))
                  .flatMap(section -> section.findings().get(0).parts().stream())
                  .map(Finding.Part::text)
                  .collect(Collectors.joining()))
          .contains("1 saturated link to a host", "-> node00[1]", "1 hop", "3 sending adapters");
      assertThat(page.heading().facts()).contains(new Heading.Fact("Hosts", "32"));
    }
  }
}
