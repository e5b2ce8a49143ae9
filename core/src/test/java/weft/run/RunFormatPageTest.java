package weft.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weft.table.Table;

/** Keeps {@code docs/run-format.md} in step with the format. */
class RunFormatPageTest {
  private static final Path PAGE = Path.of(System.getProperty("weft.home"), "docs/run-format.md");
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\| (\\w+)");

  @ParameterizedTest
  @EnumSource(Table.class)
  void listsEveryColumnWithItsType(Table table) throws IOException {
    assertThat(ROW.matcher(section("### `" + table.label() + "`")).results())
        .map(row -> row.group(1) + " " + row.group(2))
        .isEqualTo(table.columns().stream().map(c -> c.name() + " " + c.type()).toList());
  }

  @Test
  void listsEveryFieldOfTheManifest(@TempDir Path folder) throws IOException {
    Path manifest = TestRuns.write(folder, sink -> {}).resolve(Manifest.FILE_NAME);
    List<String> listed =
        ROW.matcher(section("## The manifest")).results().map(row -> row.group(1)).toList();

    assertThat(new ObjectMapper().readTree(manifest.toFile()).fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(listed);
  }

  private static String section(String heading) throws IOException {
    String page = Files.readString(PAGE) + "\n#";
    assertThat(page).contains(heading + "\n");
    int start = page.indexOf(heading + "\n");
    return page.substring(start, page.indexOf("\n#", start));
  }
}
