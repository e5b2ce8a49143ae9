package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.run.Dataset;
import weft.table.Column;
import weft.table.Table;

/** A recorded job and a synthetic site, in which every name and text opens with code. */
class TextStaysTextTest {
  private static final String CODE =
      "=1+1'\"); DROP VIEW calls; --</script><b>%s${report}\\\033]0;\007\233\r\nforged: ";
  private static final Set<String> FREE_TEXT =
      Set.of("job", "host", "site", "file", "device", "node", "peer", "text", "user_name", "app");

  @TempDir static Path folder;

  @BeforeAll
  static void writeRuns() throws IOException {
    FileUtils.copyDirectory(
        Commands.HOME.resolve("examples/slow-rank/recorded.weft").toFile(),
        folder.resolve("JOB").toFile());
    Path site = folder.resolve("site");
    weft("simulate", "--campaign", "--seed=3", "--days=1", "-o", site).succeeded();
    weft("import", site, "-o", folder.resolve("SITE")).succeeded();
    plantCode(folder.resolve("JOB"));
    plantCode(folder.resolve("SITE"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "info JOB",
        "tally JOB --by=site",
        "matrix JOB --by=host",
        "counters JOB",
        "diagnose JOB",
        "jobs SITE",
        "events SITE --by=link",
        "fabric summary SITE"
      })
  void steersNeitherTheTerminalNorASpreadsheet(String line) {
    List<String> command =
        Stream.of(line.split(" ", -1))
            .map(word -> word.matches("[A-Z]+") ? folder.resolve(word).toString() : word)
            .toList();

    Outcome table = weft(command).succeeded();
    assertThat(table.out() + table.err())
        .contains("forged")
        .doesNotContain("\033", "\007", "\233", "\r")
        .doesNotContainPattern("(?m)^\\s*forged");
    assertThat(weft(command, "--format=csv").csv())
        .flatMap(Map::values)
        .noneMatch(cell -> cell.startsWith("="));
  }

  @Test
  void comesBackUnchangedFromCsvAndJson() throws IOException {
    List<Object> query = List.of("sql", folder.resolve("JOB"), "SELECT run FROM calls LIMIT 1");

    assertThat(weft(query, "--format=csv").csv()).containsExactly(Map.of("run", "'" + CODE));
    String json = weft(query, "--format=json").succeeded().out();
    assertThat(new ObjectMapper().readTree(json).at("/0/run").asText()).isEqualTo(CODE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"JOB", "SITE"})
  void addsNoElementToTheReport(String run) throws IOException {
    Path page = folder.resolve(run + ".html");

    weft("report", folder.resolve(run), "-o", page).succeeded();

    String html = Files.readString(page);
    assertThat(html.contains("\\u003c/script>\\u003cb>%s${report}")).isTrue();
    assertThat(html.contains("<b>%s")).isFalse();
  }

  private static void plantCode(Path run) throws IOException {
    try (Dataset data = Dataset.open(run)) {
      for (Table table : Table.values()) {
        String changes =
            table.columns().stream()
                .filter(column -> column.type() == Column.Type.VARCHAR)
                .map(Column::name)
                .filter(
                    name ->
                        FREE_TEXT.contains(name) || (table == Table.NODES && name.equals("name")))
                .map(name -> "$1 || %s AS %<s".formatted(name))
                .collect(Collectors.joining(", "));
        if (!changes.isEmpty()) {
          rewrite(data, run.resolve(table.label()), changes);
        }
      }
    }
    ObjectMapper json = new ObjectMapper();
    ObjectNode manifest = (ObjectNode) json.readTree(run.resolve("manifest.json").toFile());
    manifest.put("name", CODE).putArray("command").add(CODE);
    manifest.putArray("warnings").add(CODE);
    manifest.putObject("parameters").put(CODE, CODE);
    json.writeValue(run.resolve("manifest.json").toFile(), manifest);
  }

  private static void rewrite(Dataset data, Path table, String changes) throws IOException {
    Path changed = folder.resolve("changed.parquet");
    try (Stream<Path> parts = Files.exists(table) ? Files.list(table) : Stream.of()) {
      for (Path part : parts.filter(part -> !part.endsWith("part-empty.parquet")).toList()) {
        data.query(
            result -> {},
            "COPY (SELECT * REPLACE (%s) FROM '%s') TO '%s'".formatted(changes, part, changed),
            CODE);
        Files.move(changed, part, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
