package weft.run;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import weft.WeftException;

/** Opens the embedded database with limits that suit a shared login node. */
final class DuckDb {
  private static final int MAX_THREADS = 4;
  // They mostly wait. Left alone, DuckDB starts four for each core, up to 256.
  private static final int FILE_THREADS = 8;
  private static final String DEFAULT_MEMORY = "1GB";

  /** Carries a failure out of a lambda, up to {@link Dataset#query}. */
  static final class Unchecked extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final SQLException failure;

    Unchecked(SQLException failure) {
      super(failure);
      this.failure = failure;
    }
  }

  private DuckDb() {}

  /**
   * Loads the native library and its first pages in the background. Wait for that before the
   * program may exit.
   */
  static CompletableFuture<Void> warmUp() {
    return CompletableFuture.runAsync(
        () -> {
          try (Connection db = open(Path.of(System.getProperty("java.io.tmpdir")));
              PreparedStatement query = db.prepareStatement("SELECT count(*) FROM range(1)")) {
            query.execute();
          } catch (SQLException | LinkageError e) {
            // Opening the database meets the same failure, and reports it.
          }
        });
  }

  /** An empty in-memory database that spills into {@code scratch} and never uses the network. */
  static DuckDBConnection open(Path scratch) throws SQLException {
    Properties settings = new Properties();
    int threads = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
    settings.setProperty("threads", String.valueOf(threads));
    settings.setProperty("async_threads", String.valueOf(FILE_THREADS));
    settings.setProperty(
        "memory_limit", System.getenv().getOrDefault("WEFT_SQL_MEMORY", DEFAULT_MEMORY));
    settings.setProperty("temp_directory", scratch.resolve("spill").toString());
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    return (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
  }

  /** For the places where SQL takes no bound parameter. */
  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** A file to read, with the characters that would make it a glob escaped. */
  static String fileLiteral(Path file) {
    String path = file.toAbsolutePath().toString();
    String escaped = path.replaceAll("[*?\\[]", "[$0]");
    // In a glob the database takes a backslash for a slash, so the name could lead anywhere.
    if (path.contains("\\") && !escaped.equals(path)) {
      throw new WeftException(
          "cannot read "
              + file
              + ": its path has both a backslash and *, ? or [; rename the folder");
    }
    return literal(escaped);
  }

  static String fileList(List<Path> files) {
    return files.stream().map(DuckDb::fileLiteral).collect(Collectors.joining(", ", "[", "]"));
  }

  /** The driver drops the cause of an error that comes while a result is streamed. */
  static boolean lostItsCause(SQLException failure) {
    return String.valueOf(failure.getMessage()).endsWith("Invalid result set");
  }

  /** The first paragraph of the database's message, on one line. */
  static WeftException failure(String doing, SQLException cause) {
    String message = String.valueOf(cause.getMessage());
    // The driver puts a line about its own state before the actual error.
    message = message.replaceFirst("(?s)^Invalid Input Error: Attempting to.*?\nError: ", "");
    String reason = message.split("\n\\s*\n", 2)[0].replaceAll("\\s*\n\\s*", " ");
    if (reason.startsWith("Out of Memory")) {
      reason = "it needs more memory; set WEFT_SQL_MEMORY, for example to 4GB";
    } else if (reason.endsWith("Java heap space")) {
      // The driver reports Java's error as its own.
      throw new OutOfMemoryError(reason);
    } else if (lostItsCause(cause)) {
      reason = "it failed part way; run its last statement alone to see why";
    }
    return new WeftException("cannot " + doing + ": " + reason, cause);
  }
}
