package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffCommandTest {
  private static Path job;

  @BeforeAll
  static void writeJob(@TempDir Path folder) {
    job = SyntheticJob.write(folder.resolve("job.weft"));
  }

  @Test
  void showsNoChangeBetweenARunAndItself() {
    assertThat(weft("diff", job, job, "--fail-above=0").succeeded().out())
        .isEqualTo("No change.\n");
  }

  @Test
  void comparesTwoRangesOfOneRunAndFailsAboveTheLimit() {
    Outcome outcome =
        weft("diff", job, "--before=..500ms", "--after=0..1.5", "--fail-above=50%", "--format=csv");

    assertThat(outcome.out().lines())
        .contains(
            "volume,bytes,changed,100,200,bytes,100,0.5,true",
            "pair,1 -> 2,new,,100,bytes,,0.5,true");
    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).hasLineCount(1).contains("--fail-above");
  }

  @ParameterizedTest
  @CsvSource({
    "2, --before=0..1, two inputs",
    "2, --before=1 --after=2..3, not a range",
    "2, --before=2..1 --after=2..3, ends before",
    "2, --before=0..1 --after=1..2 --fail-above=NaN, not a percentage",
    "1, --before=0..1 --after=1min.., past the input's end"
  })
  void namesTheCauseOfAWrongOption(int status, String options, String cause) {
    Outcome outcome = weft("diff", job, List.of(options.split(" ", -1)));

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.err()).hasLineCount(1).contains(cause);
  }
}
