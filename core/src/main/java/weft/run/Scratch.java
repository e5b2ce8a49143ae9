package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.FileUtils;
import weft.AtExit;
import weft.WeftException;

/** A temporary folder that is gone after {@link #close}, or when the program is interrupted. */
public final class Scratch implements AutoCloseable {
  private static final long SETTLE_NS = 20_000_000;
  private static final int MAX_ROUNDS = 50;

  private final Path folder;
  private final AtExit onExit;

  /** In the system's folder for temporary files. */
  public Scratch() {
    this(newFolder());
  }

  /** Takes over a folder that exists. */
  Scratch(Path folder) {
    this.folder = folder;
    onExit = AtExit.run(this::deleteWhileInUse);
  }

  public Path folder() {
    return folder;
  }

  @Override
  public void close() {
    delete();
    onExit.cancel();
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

  /** Threads that write here go on for a moment, and may make the folder anew. */
  private void deleteWhileInUse() {
    for (int round = 0; round < MAX_ROUNDS && Files.exists(folder); round++) {
      delete();
      LockSupport.parkNanos(SETTLE_NS);
    }
  }

  private void delete() {
    FileUtils.deleteQuietly(folder.toFile());
  }
}
