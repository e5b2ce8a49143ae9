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

  /** For a program that does not {@linkplain #exists exist}: the error, with the likely slip. */
  static String whyMissing(String program) {
    String error = "cannot run " + program + ": no such program";
    if (isExecutable(Path.of(program))) {
      return error + " on the PATH; write ./" + program;
    }
    if (program.endsWith(".weft")) {
      return error + "; name the run with -o";
    }
    return program.contains(" ") ? error + "; give the launch line without quotes" : error;
  }

  private static boolean isExecutable(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }
}
