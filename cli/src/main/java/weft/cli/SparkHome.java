package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import weft.WeftException;

/** The spark-submit to use, and Weft's jar for it. */
record SparkHome(Path submit, Path jar) {
  private static final String SUBMIT = "bin/spark-submit";
  private static final String JAR = "weft-spark.jar";

  /** A checkout builds the jar, and fetches Spark unless SPARK_HOME names one. */
  static SparkHome find(PrintWriter err) {
    String given = System.getenv().getOrDefault("SPARK_HOME", "");
    if (!given.isEmpty() && !Files.isExecutable(Path.of(given, SUBMIT))) {
      throw new WeftException(
          "SPARK_HOME is %s, which has no %s; set it to the folder of Spark 4"
              .formatted(given, SUBMIT));
    }
    Path home = Installation.home().toAbsolutePath();
    Path build = home.resolve("scripts/build-spark");
    if (!Files.exists(build)) {
      if (given.isEmpty()) {
        throw new WeftException(
            "'weft archive import' needs Spark 4; load its module, or unpack it from"
                + " spark.apache.org, and set SPARK_HOME to its folder");
      }
      return new SparkHome(Path.of(given, SUBMIT), home.resolve("spark").resolve(JAR));
    }
    String wanted = given.isEmpty() ? "all" : "jar";
    if (SparkSubmit.await(new ProcessBuilder(build.toString(), wanted), err) != 0) {
      throw new WeftException("cannot build the program for Spark; see the messages above");
    }
    Path built = home.resolve(".build/spark");
    return new SparkHome(
        (given.isEmpty() ? built : Path.of(given)).resolve(SUBMIT), built.resolve(JAR));
  }
}
