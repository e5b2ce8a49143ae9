package weft.sweep;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import weft.OutputFile;
import weft.WeftException;
import weft.run.Manifest;
import weft.run.RunFolder;
import weft.source.BoundedJson;

/**
 * A sweep's folder, locked while this is open. A job is recorded in a hidden folder and renamed
 * once it has succeeded, so the runs that can be seen are all the state there is.
 */
final class SweepFolder implements AutoCloseable {
  private static final String SETUP = ".sweep.json";
  private static final String LOCK = ".sweep.lock";
  private static final String DRAFT = ".recording-";
  private static final String FAILED = ".failed";

  /** What all runs of a sweep must share to be comparable. */
  record Setup(List<String> command, List<String> parameters, Map<String, String> options) {}

  private final Path folder;
  private final FileChannel lock;

  private SweepFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  static SweepFolder open(Path folder, Setup setup) throws IOException {
    if (Files.exists(folder)
        && !Files.exists(folder.resolve(SETUP))
        && (!Files.isDirectory(folder) || !visible(folder).isEmpty())) {
      throw new WeftException(folder + " exists and is not a sweep; choose a new or empty folder");
    }
    Stream.of(SETUP, LOCK, FAILED).map(folder::resolve).forEach(RunFolder::refuseLink);
    Path lockFile = Files.createDirectories(folder).resolve(LOCK);
    SweepFolder opened =
        new SweepFolder(
            folder,
            FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
    try {
      opened.lock();
      opened.adopt(setup);
      opened.dropDrafts();
      return opened;
    } catch (IOException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  boolean holds(Trial trial) {
    return Manifest.isIn(folder.resolve(trial.runName()));
  }

  /** A place of its own, since the job of a sweep that was killed may still write to the last. */
  Path draft(Trial trial) {
    Path run = folder.resolve(trial.runName());
    if (Files.exists(run)) {
      throw new WeftException(run + " is not a whole run; remove it, and it is recorded again");
    }
    return folder.resolve(DRAFT + UUID.randomUUID()).resolve(trial.runName());
  }

  void keep(Trial trial, Path draft) throws IOException {
    Files.move(draft, folder.resolve(trial.runName()), StandardCopyOption.ATOMIC_MOVE);
    deleteQuietly(failed(trial));
    boolean unused = folder.resolve(FAILED).toFile().delete();
  }

  /** Keeps the recording of a failed job where no analysis of the folder finds it. */
  Path setAside(Trial trial, Path draft) throws IOException {
    Files.createDirectories(folder.resolve(FAILED));
    deleteQuietly(failed(trial));
    return Files.move(draft, failed(trial));
  }

  void dropDrafts() throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      entries
          .filter(entry -> String.valueOf(entry.getFileName()).startsWith(DRAFT))
          .forEach(SweepFolder::deleteQuietly);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  /** {@code FileUtils.deleteQuietly} would first empty the folder that a link leads to. */
  private static void deleteQuietly(Path path) {
    try {
      PathUtils.delete(path);
    } catch (IOException goneOrInUse) {
      // The next sweep tries again.
    }
  }

  private Path failed(Trial trial) {
    return folder.resolve(FAILED).resolve(trial.runName());
  }

  private void lock() {
    boolean taken;
    try {
      taken = lock.tryLock() == null;
    } catch (OverlappingFileLockException e) {
      taken = true;
    } catch (IOException noLocksHere) {
      // As on Lustre without flock.
      taken = false;
    }
    if (taken) {
      throw new WeftException("another sweep is running in " + folder + "; wait for it to end");
    }
  }

  /** Until a job has succeeded, the command may still be corrected. */
  private void adopt(Setup setup) throws IOException {
    Path file = folder.resolve(SETUP);
    ObjectMapper json =
        new ObjectMapper(BoundedJson.factory())
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);
    if (visible(folder).isEmpty()) {
      byte[] text = json.writeValueAsBytes(setup);
      OutputFile.write(
          file,
          List.of(".json"),
          out -> {
            out.write(text);
            return file;
          });
      return;
    }
    try {
      refuseChange(json.readValue(file.toFile(), Setup.class), setup);
    } catch (JacksonException e) {
      throw new WeftException(file + " is damaged; sweep into another folder", e);
    }
  }

  private void refuseChange(Setup earlier, Setup now) {
    if (!earlier.equals(now)) {
      boolean sameCommand =
          earlier.command().equals(now.command()) && earlier.parameters().equals(now.parameters());
      throw new WeftException(
          "%s was made with %s; repeat that, or choose another folder"
              .formatted(
                  folder,
                  sameCommand
                      ? "other options, " + earlier.options()
                      : "another command (" + String.join(" ", earlier.command()) + ")"));
    }
  }

  private static List<Path> visible(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> !entry.toFile().isHidden()).toList();
    }
  }
}
