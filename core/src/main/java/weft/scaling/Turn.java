package weft.scaling;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * One writer's turn to replace a file. It needs only atomic renames, because file locks are missing
 * on some parallel file systems and, worse, hold for one host only on others.
 *
 * <p>The lock is a hidden folder that holds the writer's draft. It is taken by renaming a folder
 * onto it, which fails while a draft is inside, and released by renaming the draft to the file. A
 * draft that has stopped changing is deleted by whoever waits. If its writer was only slow, it then
 * has nothing to rename and starts again, so no timing can lose an update.
 */
final class Turn implements AutoCloseable {
  private static final int MAX_PAUSE_MS = 50;

  /** A rename also fails if the holder leaves at that moment, but not this often in a row. */
  private static final int MAX_UNEXPLAINED_FAILURES = 20;

  private record Draft(File file, long length, long modified) {}

  private final Path file;
  private final Path lock;
  private final Path draft;

  private Turn(Path file) {
    this.file = file;
    lock = file.resolveSibling("." + file.getFileName() + ".lock");
    draft = lock.resolve(UUID.randomUUID().toString());
    // As close does, should the program be interrupted. Java deletes in the reverse order.
    lock.toFile().deleteOnExit();
    draft.toFile().deleteOnExit();
  }

  /** Waits for the turn, and takes it from a holder that has done nothing for {@code patience}. */
  static Turn take(Path file, Duration patience) throws IOException {
    Turn turn = new Turn(file);
    if (Files.isSymbolicLink(turn.lock)) {
      throw new IOException("its lock " + turn.lock + " is a symbolic link; remove that");
    }
    List<Draft> seen = List.of();
    long sinceNs = System.nanoTime();
    int failures = 0;
    while (true) {
      List<Draft> drafts = turn.drafts();
      if (drafts.isEmpty()) {
        try {
          turn.enter();
          return turn;
        } catch (FileSystemException e) {
          failures = turn.drafts().isEmpty() ? failures + 1 : 0;
          if (failures == MAX_UNEXPLAINED_FAILURES) {
            throw e;
          }
        }
      } else if (!drafts.equals(seen)) {
        seen = drafts;
        sinceNs = System.nanoTime();
      } else if (System.nanoTime() - sinceNs > patience.toNanos()) {
        for (Draft abandoned : drafts) {
          Files.deleteIfExists(abandoned.file().toPath());
        }
      }
      LockSupport.parkNanos(
          TimeUnit.MILLISECONDS.toNanos(1 + ThreadLocalRandom.current().nextInt(MAX_PAUSE_MS)));
    }
  }

  /**
   * Opens the draft, which is empty.
   *
   * @throws NoSuchFileException if the turn was taken away
   */
  FileChannel open() throws IOException {
    return FileChannel.open(draft, StandardOpenOption.WRITE);
  }

  /**
   * Makes the draft the file.
   *
   * @throws NoSuchFileException if the turn was taken away
   */
  void commit() throws IOException {
    if (Files.exists(file)) {
      copyAccess(file, draft);
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Whether the turn was taken away, or is over. */
  boolean lost() {
    return !Files.exists(draft);
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(draft);
    // This fails, as it should, if the next writer's draft is inside.
    boolean unused = lock.toFile().delete();
  }

  private void enter() throws IOException {
    Path own = Files.createDirectory(file.resolveSibling(".weft-draft-" + draft.getFileName()));
    Path ownDraft = own.resolve(draft.getFileName());
    try {
      Files.createFile(ownDraft);
      // Whoever may write beside the file may then also clear away an abandoned draft.
      copyAccess(own.resolve(".."), own);
      Files.move(own, lock, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(ownDraft);
      Files.deleteIfExists(own);
    }
  }

  private List<Draft> drafts() {
    File[] files = lock.toFile().listFiles();
    return files == null
        ? List.of()
        : Arrays.stream(files).map(f -> new Draft(f, f.length(), f.lastModified())).toList();
  }

  private static void copyAccess(Path from, Path to) {
    try {
      PosixFileAttributes access = Files.readAttributes(from, PosixFileAttributes.class);
      PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
      view.setPermissions(access.permissions());
      view.setGroup(access.group());
    } catch (IOException notOursToGive) {
      // The writer's defaults stay.
    }
  }
}
