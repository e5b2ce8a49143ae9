package weft.run;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** How a job was recorded. It waits beside the raw files for whoever converts them. */
public record Launch(List<String> command, Map<String, String> parameters) {
  private static final Launch UNKNOWN = new Launch(List.of(), Map.of());
  private static final String FILE_NAME = ".launch.json";

  /** That of the raw files, if they all lie in the folder of one recording. */
  public static Launch of(Inputs inputs) {
    List<Path> notes =
        inputs.files().values().stream()
            .flatMap(List::stream)
            .map(file -> file.path().resolveSibling(FILE_NAME))
            .distinct()
            .toList();
    try {
      return notes.size() == 1 && Files.isRegularFile(notes.get(0))
          ? new ObjectMapper()
              .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
              .readValue(notes.get(0).toFile(), Launch.class)
          : UNKNOWN;
    } catch (IOException damaged) {
      return UNKNOWN;
    }
  }

  public void writeTo(Path raw) throws IOException {
    new ObjectMapper().writeValue(raw.resolve(FILE_NAME).toFile(), this);
  }
}
