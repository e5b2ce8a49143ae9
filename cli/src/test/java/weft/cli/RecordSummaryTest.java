package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import weft.run.Dataset;

class RecordSummaryTest {
  private final Path run =
      Path.of(System.getProperty("weft.home"), "examples/slow-rank/recorded.weft");

  @Test
  void theFindingsComeBeforeTheTally() {
    StringWriter text = new StringWriter();
    try (Dataset data = Dataset.open(run)) {
      RecordSummary.print(data, 8, new PrintWriter(text));
    }
    assertThat(text.toString()).containsSubsequence("1. load-imbalance", "rank 2", "MPI_Waitall ");
  }

  @Test
  void aDiagnosisThatFailsIsOneLine() {
    try (Dataset data = Dataset.open(run)) {
      List<String> lines =
          RecordSummary.findings(
              data,
              any -> {
                throw new OutOfMemoryError();
              });
      assertThat(lines)
          .containsExactly("The diagnosis failed; 'weft diagnose --debug' shows why.", "");
    }
  }
}
