package weft.record;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Finds programs as a shell does. */
public final class Executables {
  private Executables() {}

  /** Whether the name, or the path, would start something. */
  public static boolean exists(String program) {
    if (program.contains("/")) {
      return isExecutable(Path.of(program));
    }
    String folders = System.getenv().getOrDefault("PATH", "/bin:/usr/bin");
    return Arrays.stream(folders.split(File.pathSeparator, -1))
        .anyMatch(folder -> isExecutable(Path.of(folder).resolve(program)));
  }

  private static boolean isExecutable(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }
}
