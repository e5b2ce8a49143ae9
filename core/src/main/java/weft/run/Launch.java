package weft.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import weft.source.BoundedJson;

/** How a job was recorded. It waits beside the raw files for whoever converts them. */
public record Launch(List<String> command, Map<String, String> parameters) {
  /** Begins the names of those parameters that place a run in a scaling study. */
  public static final String LABEL = "param.";

  /** The parameter that a job has if it failed. */
  public static final String EXIT_STATUS = "exit-status";

  /**
   * The parameter of a throttled job: bytes per second for each host. The time of its file calls
   * includes their waits for the throttle.
   */
  public static final String THROTTLE = "throttle";

  /** The folders that were throttled, between colons, if not all were. */
  public static final String THROTTLE_PATHS = "throttle-paths";

  private static final Launch UNKNOWN = new Launch(List.of(), Map.of());
  static final String FILE_NAME = ".launch.json";

  /** That of the raw files, if they all lie in the folder of one recording. */
  public static Launch of(Inputs inputs) {
    List<Path> folders = folders(inputs);
    return folders.size() == 1 ? in(folders.get(0)) : UNKNOWN;
  }

  /** Labels belong to a run, so one that is made of several folders has none of theirs. */
  static Optional<String> lostLabelsWarning(Inputs inputs) {
    List<Path> folders = folders(inputs);
    return folders.stream()
        .filter(folder -> folders.size() > 1 && in(folder).isLabelled())
        .findFirst()
        .map(
            "the --param labels of %s are ignored beside other raw files; 'weft import' each folder into a run of its own"
                ::formatted);
  }

  /** With more labels, which replace any of the same names. */
  public Launch labelled(Map<String, String> labels) {
    Map<String, String> all = new TreeMap<>(parameters);
    labels.forEach((name, value) -> all.put(LABEL + name, value));
    return new Launch(command, all);
  }

  public Launch endedWith(int status) {
    Map<String, String> all = new TreeMap<>(parameters);
    if (status != 0) {
      all.put(EXIT_STATUS, String.valueOf(status));
    }
    return new Launch(command, all);
  }

  /** With the rate that weft-exec has noted in a file {@code .throttle=RATE}, if it has none. */
  public Launch withThrottleOf(Path raw) {
    String prefix = "." + THROTTLE + "=";
    Map<String, String> all = new TreeMap<>(parameters);
    String[] names = raw.toFile().list((folder, name) -> name.startsWith(prefix));
    if (names != null && names.length > 0) {
      all.putIfAbsent(THROTTLE, Collections.min(List.of(names)).substring(prefix.length()));
    }
    return new Launch(command, all);
  }

  public void writeTo(Path raw) throws IOException {
    new ObjectMapper().writeValue(raw.resolve(FILE_NAME).toFile(), this);
  }

  private boolean isLabelled() {
    return parameters.keySet().stream().anyMatch(name -> name.startsWith(LABEL));
  }

  private static List<Path> folders(Inputs inputs) {
    return inputs.files().values().stream()
        .flatMap(List::stream)
        .map(file -> file.path().toAbsolutePath().resolve("..").normalize())
        .distinct()
        .toList();
  }

  private static Launch in(Path folder) {
    try {
      Path note = folder.resolve(FILE_NAME);
      Launch launch =
          Files.isRegularFile(note, LinkOption.NOFOLLOW_LINKS)
              ? new ObjectMapper(BoundedJson.factory())
                  .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
                  .readValue(note.toFile(), Launch.class)
              : UNKNOWN;
      return Objects.requireNonNullElse(launch, UNKNOWN)
          .labelled(labelsIn(folder))
          .withThrottleOf(folder);
    } catch (IOException damaged) {
      return UNKNOWN;
    }
  }

  /** weft-exec keeps each as a file {@code .param.NAME=VALUE}, which all ranks can make at once. */
  private static Map<String, String> labelsIn(Path folder) throws IOException {
    Map<String, String> labels = new TreeMap<>();
    for (String name : RunFolder.namesIn(folder)) {
      int equals = name.indexOf('=');
      if (name.startsWith("." + LABEL) && equals > 0) {
        labels.put(name.substring(1 + LABEL.length(), equals), name.substring(equals + 1));
      }
    }
    return labels;
  }
}
