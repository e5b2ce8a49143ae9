package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.util.List;
import java.util.Map;

/** What a command did. */
record Outcome(int status, String out, String err) {
  Outcome succeeded() {
    assertThat(status).as("exit status, after:%n%s%s", out, err).isZero();
    return this;
  }

  /** The rows of a successful command's CSV output, by column name. */
  List<Map<String, String>> csv() {
    return CsvReader.builder().ofNamedCsvRecord(succeeded().out).stream()
        .map(NamedCsvRecord::getFieldsAsMap)
        .toList();
  }
}
