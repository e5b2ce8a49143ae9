package weft.run;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import weft.AtExit;
import weft.WeftException;

/**
 * Keeps other writers out of a run's folder, which it makes if need be. It leaves nothing behind:
 * the holder deletes the lock file, and then writes a byte to it, which tells whoever waited on
 * that file to start again.
 */
final class RunLock implements AutoCloseable {
  static final String FILE_NAME = ".lock";

  /** File locks belong to the process, so its threads take turns here first. */
  private static final Set<Path> HELD = new HashSet<>();

  private final Path folder;
  private final boolean madeFolder;
  private final FileChannel channel;
  private final AtExit onExit;

  private RunLock(Path folder, boolean madeFolder, FileChannel channel) {
    this.folder = folder;
    this.madeFolder = madeFolder;
    this.channel = channel;
    onExit = AtExit.run(this::release);
  }

  /**
   * Waits for the lock.
   *
   * @param required false to go on where there are no locks, as on Lustre without {@code flock}
   */
  static RunLock acquire(Path run, boolean required) {
    try {
      boolean madeFolder = !Files.exists(run);
      Path folder = Files.createDirectories(run).toRealPath();
      takeTurn(folder);
      try {
        return new RunLock(folder, madeFolder, lockFileIn(folder, required));
      } catch (IOException | RuntimeException e) {
        endTurn(folder);
        throw e;
      }
    } catch (IOException e) {
      throw WeftException.cannot("write", run, e);
    }
  }

  /** Also removes the folder, if it was made for this lock and is still empty. */
  @Override
  public void close() {
    if (onExit.cancel()) {
      release();
    }
  }

  private void release() {
    try (channel) {
      Files.deleteIfExists(folder.resolve(FILE_NAME));
      channel.write(ByteBuffer.allocate(1));
    } catch (IOException e) {
      // Closing released the lock. On a full disk, a waiter still sees that the file is gone.
    } finally {
      if (madeFolder) {
        boolean unused = folder.toFile().delete();
      }
      endTurn(folder);
    }
  }

  private static FileChannel lockFileIn(Path folder, boolean required) throws IOException {
    Path file = folder.resolve(FILE_NAME);
    while (true) {
      Files.createDirectories(folder);
      FileChannel channel;
      try {
        channel =
            FileChannel.open(
                file,
                StandardOpenOption.CREATE,
                // Opened for writing alone, a named pipe in its place would block.
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.TRUNCATE_EXISTING,
                LinkOption.NOFOLLOW_LINKS);
      } catch (NoSuchFileException folderJustRemoved) {
        continue;
      }
      try {
        channel.lock();
      } catch (IOException e) {
        if (!required) {
          return channel;
        }
        channel.close();
        throw WeftException.cannot("lock", folder, e);
      }
      if (channel.size() == 0 && Files.exists(file)) {
        return channel;
      }
      channel.close();
    }
  }

  private static void takeTurn(Path folder) {
    synchronized (HELD) {
      while (!HELD.add(folder)) {
        try {
          HELD.wait();
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new WeftException("interrupted while waiting to write " + folder, e);
        }
      }
    }
  }

  private static void endTurn(Path folder) {
    synchronized (HELD) {
      HELD.remove(folder);
      HELD.notifyAll();
    }
  }
}
