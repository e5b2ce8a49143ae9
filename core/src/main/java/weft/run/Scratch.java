package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import weft.WeftException;

/** A temporary folder that is gone after {@link #close}, or when the program is interrupted. */
public final class Scratch implements AutoCloseable {
  private final Path folder;
  private final Thread onExit = new Thread(this::delete);

  /** In the system's folder for temporary files. */
  public Scratch() {
    this(newFolder());
  }

  /** Takes over a folder that exists. */
  Scratch(Path folder) {
    this.folder = folder;
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  public Path folder() {
    return folder;
  }

  @Override
  public void close() {
    delete();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and finds nothing left to delete.
    }
  }

  private static Path newFolder() {
    try {
      return Files.createTempDirectory("weft-");
    } catch (IOException e) {
      throw WeftException.cannot(
          "make a temporary folder (set TMPDIR to choose where) in",
          Path.of(System.getProperty("java.io.tmpdir")),
          e);
    }
  }

  private void delete() {
    FileUtils.deleteQuietly(folder.toFile());
  }
}
