package weft.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import picocli.CommandLine.Help.Ansi;
import weft.WeftException;
import weft.run.Scratch;

/**
 * Loads the classes that commands need, so that the build can archive them and Java need not read
 * them at each start: all of Weft's own, and what a few commands use of the libraries. Also writes
 * Weft's help and version into the given folder, for the launcher to print without Java.
 */
final class Rehearsal {
  private static final String CLASS = ".class";

  private Rehearsal() {}

  public static void main(String[] args)
      throws IOException, URISyntaxException, ClassNotFoundException {
    try (Scratch scratch = new Scratch()) {
      String run = Installation.home().resolve("examples/slow-rank/recorded.weft").toString();
      Path logs = Installation.home().resolve("examples/cray-logs");
      String log = logs.resolve("synthetic-netwatch.log").toString();
      String patterns = logs.resolve("patterns.toml").toString();
      Files.writeString(Path.of(args[0], "help.txt"), rehearse("--help"));
      Files.writeString(Path.of(args[0], "help-colour.txt"), rehearse(Ansi.ON, "--help"));
      Files.writeString(Path.of(args[0], "version.txt"), rehearse("--version"));
      rehearse("record", "--help");
      rehearse("tally", run);
      rehearse("matrix", run, "--format=csv");
      rehearse("demo", "capture", "scale", "-o", scratch.folder().toString());
      rehearse("events", log, "--patterns", patterns, "--format=json");
      rehearse("report", run, "-o", scratch.folder().resolve("report.html").toString());
    }
    for (Class<?> member : List.of(Main.class, WeftException.class)) {
      loadAll(Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI()));
    }
  }

  private static String rehearse(String... args) {
    return rehearse(Ansi.OFF, args);
  }

  private static String rehearse(Ansi help, String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    if (Main.run(new PrintWriter(out), new PrintWriter(err), help, args) != 0) {
      throw new IllegalStateException(err.toString());
    }
    return out.toString();
  }

  private static void loadAll(Path file) throws IOException, ClassNotFoundException {
    try (JarFile jar = new JarFile(file.toFile())) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(CLASS)) {
          String name = entry.getName().replace(CLASS, "").replace('/', '.');
          Class.forName(name, false, Rehearsal.class.getClassLoader());
        }
      }
    }
  }
}
