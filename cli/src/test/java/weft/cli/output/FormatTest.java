package weft.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatTest {
  private static final String ODD = "a\"\\\n\033[2J\u009b\u202eü";

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", "\tx"})
  void keepsASpreadsheetFromRunningText(String text) {
    assertThat(column(Format.CSV, text)).isEqualTo("x\n'" + text + "\n");
  }

  @Test
  void writesNumbersPlainlyInCsv() {
    assertThat(column(Format.CSV, -1, 1.5e-9, 2e10, Long.MAX_VALUE).lines())
        .containsExactly("x", "-1", "0.0000000015", "20000000000", "9223372036854775807");
  }

  @Test
  void quotesInCsvAndKeepsARowThatHoldsOnlyNull() {
    assertThat(column(Format.CSV, "a,\"b\"", null)).isEqualTo("x\n\"a,\"\"b\"\"\"\n\"\"\n");
  }

  @Test
  void writesJsonThatReadsBackAndHoldsNoControlCharacter() throws IOException {
    String json = column(Format.JSON, ODD, null, Double.NaN, 0.25, true);

    assertThat(json).doesNotContain("\033", "\u009b", "\u202e");
    assertThat(new ObjectMapper().readTree(json).findValues("x"))
        .map(JsonNode::asText)
        .containsExactly(ODD, "null", "null", "0.25", "true");
  }

  @Test
  void writesAHeaderOrAnEmptyArrayForNoRows() {
    assertThat(column(Format.TABLE)).isEqualTo("x\n");
    assertThat(column(Format.CSV)).isEqualTo("x\n");
    assertThat(column(Format.JSON)).isEqualTo("[]\n");
  }

  @Test
  void spellsOutControlCharactersInATable() {
    assertThat(column(Format.TABLE, ODD)).isEqualTo("x\na\"\\\\u000a\\u001b[2J\\u009b\\u202eü\n");
  }

  @Test
  void alignsTextLeftAndQuantitiesRightWithTheirUnits() {
    List<Field<Integer>> fields =
        List.of(
            Field.plain("name", n -> n == 5 ? null : "longer"),
            Field.duration("time_s", n -> n),
            Field.bytes("bytes", n -> n));

    assertThat(print(Format.TABLE, fields, List.of(2048, 5)))
        .isEqualTo(
            """
            name       time  bytes
            longer  2.05 us  2 KiB
            -          5 ns    5 B
            """);
  }

  @Test
  void printsEveryRowOfALongTableUnderOneHeading() {
    assertThat(column(Format.TABLE, IntStream.range(0, 25_000).boxed().toArray()).lines())
        .hasSize(25_001)
        .endsWith("24999");
  }

  private static String column(Format format, Object... values) {
    return print(format, List.of(Field.plain("x", value -> value)), Arrays.asList(values));
  }

  private static <T> String print(Format format, List<Field<T>> fields, List<T> rows) {
    StringWriter text = new StringWriter();
    format.print(fields, rows::forEach, new PrintWriter(text));
    return text.toString();
  }
}
