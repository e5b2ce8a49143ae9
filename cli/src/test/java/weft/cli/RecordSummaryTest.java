package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import weft.run.Dataset;

class RecordSummaryTest {
  @Test
  void aDiagnosisThatFailsIsOneLine() {
    Path run = Path.of(System.getProperty("weft.home"), "examples/slow-rank/recorded.weft");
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
