package weft.draft;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import weft.OutputFile;

/**
 * The text of a scenario file.
 *
 * @param warnings where it departs from what ran, for the user
 */
public record Draft(String toml, List<String> warnings) {
  public void write(Path file) {
    OutputFile.write(
        file,
        List.of(".toml"),
        out -> {
          out.write(toml.getBytes(StandardCharsets.UTF_8));
          return file;
        });
  }
}
