package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtrapCommandTest {
  private static final Pattern COEFFICIENT = Pattern.compile("\\d+\\.\\d{9,}(e[-+]\\d+)?");

  /** The time is 500 - 0.25 p log2(p), with one slow repetition in the constant series. */
  private static final String STUDY =
      """
      PARAMETER p
      POINTS 4 2 8 16 32
      REGION main
      REGION main->solve
      METRIC time
      DATA 498
      DATA 499.5
      DATA 494
      DATA 484
      DATA 460
      METRIC hits
      """
          + "DATA 1 2 9\n".repeat(5);

  @TempDir Path folder;
  private Path study;

  @BeforeEach
  void writeStudy() throws IOException {
    study = Files.writeString(folder.resolve("study.txt"), STUDY);
  }

  @Test
  void printsEverythingInTheOrderOfTheFile() {
    assertThat(extrap())
        .startsWith("Callpath: main\n\tMetric: time\n")
        .contains(
            "\t\tModel: None\n\t\tRSS: 0.00E+00\n",
            """
            Callpath: main->solve
            \tMetric: time
            \t\tMeasurement point: (4.00E+00) Mean: 4.98E+02 Median: 4.98E+02
            \t\tMeasurement point: (2.00E+00) Mean: 5.00E+02 Median: 5.00E+02
            """)
        .endsWith(
            """
            \t\tMeasurement point: (3.20E+01) Mean: 4.00E+00 Median: 2.00E+00
            \t\tModel: 4.0
            \t\tRSS: 0.00E+00
            \t\tAdjusted R^2: 1.00E+00

            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          functions        | 500.0 + -0.25 * p^(1) * log2(p)^(1)/4.0
          Functions-Python | 500.0-0.25*p**(1)*log2(p)**(1)/4.0
          functions-latex  | $5.000\\times10^{2}-2.500\\times10^{\u22121}\\cdot p^{1}\\cdot \\log_2{p}^{1}$/4.0
          callpaths        | main/main->solve
          metrics          | time/hits
          parameters       | p
          {?callpath}:{metric} {ar2:.1f} | main->solve:time 1.0/           :hits 1.0
          {{{points: sep:'\\''; format:'{point: format:'{coordinate:g}'}'}}} | {4'2'8'16'32}/{4'2'8'16'32}
          {measurements: sep:';'; format:'{max:.0f}'} | 498;500;494;484;460/9;9;9;9;9
          """)
  void printsPresetsAndTemplates(String print, String lines) {
    assertThat(extrap("--print", print)).isEqualTo(lines.replace('/', '\n') + "\n\n");
  }

  @ParameterizedTest
  @CsvSource({"--median, 2.0", "--measure=minimum, 1.0", "--measure=maximum, 9.0"})
  void modelsTheChosenMeasure(String flag, String constant) {
    assertThat(extrap(flag, "--print=functions")).endsWith("\n" + constant + "\n\n");
  }

  @Test
  void modelsASeriesThatLacksAPointAndKeepsNamesOnTheirLine() throws IOException {
    Files.writeString(
        study,
        """
        {"params":{"p":2},"callpath":"a","value":1}
        {"params":{"p":4},"callpath":"b\\nModel: 0","value":1}
        """);

    assertThat(extrap().lines())
        .contains("Callpath: b\\u000aModel: 0")
        .filteredOn(line -> line.contains("Measurement point"))
        .hasSize(2);
  }

  @Test
  void replacesItsOutputButNeverItsInput() throws IOException {
    Path out = Files.writeString(folder.resolve("models"), "earlier");

    assertThat(extrap("--print=metrics", "--out", out)).isEqualTo("time\nhits\n\n");
    assertThat(Files.readString(out)).isEqualTo("time\nhits\n");
    assertThat(weft("extrap", "--text", study, "--out", study).status()).isOne();
    assertThat(study).hasContent(STUDY);
  }

  @ParameterizedTest
  @CsvSource({
    "--text --modeler refining, --modeler",
    "--save-experiment=x, --save-experiment",
    "--text --options a=b c=d, --options",
    "--text --disable-progress, --disable-progress",
    "--text --json, one of",
    "--print=all, one of",
    "--text --median --measure=mean, not both",
    "--text --scaling=sideways, sideways",
    "--text --print={mean}, {mean}",
    "--text --print={rss:q}, 'q'",
    "--text --print={model, brace"
  })
  void refusesOtherUsageByName(String flags, String named) {
    Outcome outcome = weft("extrap", List.of(flags.split(" ", -1)), study);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).contains(named);
  }

  @ParameterizedTest
  @CsvSource({"--text, text/one_parameter_1.txt", "--text, text/two_parameter_1.txt"})
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void printsTheLinesOfExtraP(String flag, String name) throws IOException {
    Path input = Path.of(System.getenv("WEFT_REFERENCE_DATA"), "models/extrap/formats", name);

    assertThat(rounded(weft("extrap", flag, input).succeeded().out()).strip())
        .isEqualTo(rounded(Files.readString(Path.of(input + ".print-all.out"))).strip());
  }

  /** This study fits exactly, so that its constant and its RSS are residues of rounding. */
  @Test
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void printsTheLinesOfExtraPButForResidues() throws IOException {
    Path input =
        Path.of(
            System.getenv("WEFT_REFERENCE_DATA"), "models/extrap/formats/jsonlines/test1.jsonl");
    String residue = "-?[\\d.]+(E-\\d\\d|e-1\\d \\+ )|0\\.00E\\+00";

    assertThat(rounded(weft("extrap", "--json", input).out().replaceAll(residue, "")).strip())
        .isEqualTo(
            rounded(Files.readString(Path.of(input + ".print-all.out")).replaceAll(residue, ""))
                .strip());
  }

  private String extrap(Object... flags) {
    return rounded(weft("extrap", "--text", study, List.of(flags)).succeeded().out());
  }

  /** The last digits of a least-squares fit depend on the order of its operations. */
  private static String rounded(String output) {
    return COEFFICIENT
        .matcher(output)
        .replaceAll(
            number -> "" + new BigDecimal(number.group()).round(new MathContext(9)).doubleValue())
        // A coefficient is left out only if it is 1 to the last digit.
        .replace(" 1.0 * ", " ");
  }
}
