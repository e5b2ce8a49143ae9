package weft.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import weft.AtExit;
import weft.WeftException;
import weft.run.Scratch;

/** Runs a command of Weft again under spark-submit, whose class path no other command wants. */
final class SparkSubmit {
  private static final int LOCAL_CORES = 4;
  private static final int DRIVER_MIB = 2048;

  /** The heap that the readers are made for. */
  private static final int TASK_MIB = 640;

  private static final String LOGGING =
      """
      rootLogger.level = %s
      rootLogger.appenderRef.stderr.ref = stderr
      appender.stderr.type = Console
      appender.stderr.name = stderr
      appender.stderr.target = SYSTEM_ERR
      """;

  /** What Java says at each start about the options that Spark gives it. */
  private static final String NOISE = "WARNING: (Using incubator modules|package \\S+ not in).*";

  private SparkSubmit() {}

  /** Gives the exit status. With no {@code master}, it runs on this machine. */
  static int run(@Nullable String master, List<String> arguments, PrintWriter err) {
    int cores = Math.min(LOCAL_CORES, Runtime.getRuntime().availableProcessors());
    String url = Objects.requireNonNullElse(master, "local[" + cores + "]");
    SparkHome spark = SparkHome.find(err);
    List<String> command = new ArrayList<>();
    command.add(spark.submit().toString());
    command.addAll(List.of("--master", url, "--deploy-mode", "client"));
    command.add(spark.jar().toUri().toString());
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    int tasks = localTasks(url);
    environment.putIfAbsent("SPARK_DRIVER_MEMORY", DRIVER_MIB + tasks * TASK_MIB + "m");
    if (tasks > 0) {
      environment.put("SPARK_LOCAL_IP", "127.0.0.1");
      environment.put("SPARK_LOCAL_HOSTNAME", "localhost");
    }
    try (Scratch scratch = new Scratch()) {
      String options = javaOptions(scratch.folder(), arguments.contains("--debug"));
      environment.merge("SPARK_SUBMIT_OPTS", options, (users, own) -> own + " " + users);
      return await(builder, err);
    }
  }

  /** Passes on a program's messages, and gives its exit status. It ends if this one is ended. */
  static int await(ProcessBuilder builder, PrintWriter err) {
    try {
      Process process = builder.redirectErrorStream(true).start();
      process.getOutputStream().close();
      AtExit.run(() -> end(process));
      try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
        lines.lines().filter(line -> !line.matches(NOISE)).forEach(err::println);
      }
      return process.onExit().join().exitValue();
    } catch (IOException e) {
      throw WeftException.cannot("run", Path.of(builder.command().get(0)), e);
    }
  }

  private static void end(Process process) {
    process.toHandle().destroy();
    process.onExit().join();
  }

  /** How many tasks share the driver's memory: none, unless Spark runs on this machine alone. */
  private static int localTasks(String master) {
    if (!master.startsWith("local")) {
      return 0;
    }
    String cores = master.replaceFirst("local\\[?([^],]*).*", "$1");
    return switch (cores) {
      case "" -> 1;
      case "*" -> Runtime.getRuntime().availableProcessors();
      default -> Integer.parseInt(cores);
    };
  }

  private static String javaOptions(Path scratch, boolean debug) {
    Path logging = scratch.resolve("log4j2.properties");
    try {
      Files.writeString(logging, LOGGING.formatted(debug ? "info" : "off"));
    } catch (IOException e) {
      throw WeftException.cannot("write", logging, e);
    }
    StringJoiner options = new StringJoiner(" ");
    for (String option :
        List.of(
            "-XX:-UsePerfData",
            "-Djava.io.tmpdir=" + scratch,
            "-Dlog4j2.configurationFile=" + logging.toUri())) {
      options.add('"' + option.replaceAll("[\\\\\"]", "\\\\$0") + '"');
    }
    return options.toString();
  }
}
