package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalingCommandTest {
  /** Amdahl's law, 1 + 100 / p: the efficiency is 101 / (p + 100). */
  private static final String AMDAHL = "p,time\n1,101\n2,51\n4,26\n8,13.5\n16,7.25\n";

  @TempDir Path folder;

  private Path csv(String text) throws IOException {
    return Files.writeString(folder.resolve("times.csv"), text);
  }

  private static void assertRow(Map<String, String> row, double... values) {
    List<String> columns = List.of("p", "time_s", "speedup", "efficiency", "node_hours");
    for (int i = 0; i < values.length; i++) {
      assertThat(Double.valueOf(row.get(columns.get(i))))
          .as(columns.get(i))
          .isCloseTo(values[i], withinPercentage(0.01));
    }
  }

  @Test
  void followsAmdahlsLawBeyondTheMeasurements() throws IOException {
    Outcome outcome =
        weft(
            "scaling",
            csv(AMDAHL),
            "--strong",
            "--predict=p=100",
            "--ranks-per-node=8",
            "--format=csv");

    assertThat(outcome.out()).startsWith("p,time_s,speedup,efficiency,node_hours,predicted,");
    List<Map<String, String>> rows = outcome.csv();
    assertRow(rows.get(2), 4, 26, 101 / 26.0, 101 / 104.0, 26 / 3600.0);
    assertRow(rows.get(5), 100, 2, 50.5, 0.505, 13 * 2 / 3600.0);
    assertThat(rows).map(row -> row.get("predicted")).endsWith("false", "true");
  }

  @ParameterizedTest
  @CsvSource({"0.7, 44", "50%, 102", "90, 12", "100%, 1"})
  void findsTheLargestScaleThatKeepsAnEfficiency(String efficiency, int p) throws IOException {
    assertThat(weft("scaling", csv(AMDAHL), "--strong", "--efficiency", efficiency).out())
        .contains("is p=" + p + " (");
  }

  @Test
  void takesWallTimeAndHostsFromRunsInWeakScaling() {
    for (int p : List.of(2, 4, 8, 16, 32)) {
      new StudyJob(p, 100 + p).call("mpi", "MPI_Send", null, r -> 1).write(folder.resolve("p" + p));
    }

    List<Map<String, String>> rows =
        weft("scaling", folder, "--weak", "--predict=p=104", "--format=csv").csv();

    assertRow(rows.get(0), 2, 102, 1, 1, 102 / 3600.0);
    assertRow(rows.get(2), 8, 108, 4 * 102 / 108.0, 102 / 108.0, 2 * 108 / 3600.0);
    assertRow(rows.get(5), 104, 204, 26, 0.5, 26 * 204 / 3600.0);
  }

  @Test
  void asksWhichSeriesAndWhichValueOfAnotherParameter() throws IOException {
    String line =
        "{\"params\":{\"nodes\":%d,\"n\":%d},\"callpath\":\"%s\",\"metric\":\"time\",\"value\":%d}\n";
    StringBuilder text = new StringBuilder();
    for (int nodes : List.of(1, 2, 4, 8, 16)) {
      for (int n : List.of(16, 32)) {
        text.append(line.formatted(nodes, n, "main", 10 * n / nodes));
        text.append(line.formatted(nodes, n, "main->solve", n / nodes));
      }
    }
    Path file = Files.writeString(folder.resolve("times.jsonl"), text);

    assertThat(weft("scaling", file, "--strong").err()).contains("varies n", "--at");
    assertThat(weft("scaling", file, "--strong", "--at=n=32").err())
        .contains("--callpath", "solve");
    List<Map<String, String>> rows =
        weft("scaling", file, "--strong", "--callpath=main", "--predict=p=64,n=32", "--format=csv")
            .csv();
    assertThat(rows).hasSize(6);
    assertRow(rows.get(4), 16, 20, 16, 1);
  }

  @ParameterizedTest
  @CsvSource({
    "2, --strict, either --strong or --weak",
    "2, --strong --weak, either --strong or --weak",
    "2, --weak --efficiency=150%, not an efficiency",
    "2, --weak --ranks-per-node=0, 1 or more",
    "1, --weak, a time above 0"
  })
  void namesWhatIsWrong(int status, String options, String cause) throws IOException {
    Outcome outcome = weft("scaling", csv("p,time\n1,0\n2,1\n"), List.of(options.split(" ", -1)));

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.err()).hasLineCount(1).contains(cause);
  }
}
