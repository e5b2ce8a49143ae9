package weft.monitor;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weft.WeftException;
import weft.run.Manifest;
import weft.run.RunFolder;
import weft.source.InputFile;
import weft.source.recording.RecordingFormat;

/** The files of a run of {@code weft record}, or of a raw folder of {@code weft-exec}. */
record RunFiles(Path folder) {
  private static final Pattern HOST_FILE = Pattern.compile(".+\\.(trace|counters)", Pattern.DOTALL);
  private static final String LAUNCH = ".launch.json";

  /** Begins the name of the hidden folder in which a sweep records a run, until it is whole. */
  private static final String DRAFT = ".recording-";

  /** Of the run that is at {@code place}, or that a sweep is recording for it. */
  static Optional<RunFiles> locate(Path place) {
    Optional<Path> folder = Optional.of(place).filter(Files::isDirectory);
    return folder
        .or(
            () ->
                drafts(place.resolve("..").normalize())
                    .filter(d -> placeOf(d).equals(place))
                    .findAny())
        // It may have been moved there since the first look.
        .or(() -> Optional.of(place).filter(Files::isDirectory))
        .map(RunFiles::new);
  }

  /** The runs that a sweep in this folder is recording. */
  static Stream<Path> drafts(Path sweep) {
    File[] hidden = sweep.toFile().listFiles((folder, name) -> name.startsWith(DRAFT));
    return hidden == null ? Stream.empty() : Stream.of(hidden).flatMap(d -> entries(d.toPath()));
  }

  /** Where a run will stay: a draft moves up into the sweep's folder. */
  static Path placeOf(Path run) {
    Path parent = run.getParent();
    return parent != null && String.valueOf(parent.getFileName()).startsWith(DRAFT)
        ? parent.resolveSibling(run.getFileName())
        : run;
  }

  /** The run whose raw folder this is, or else the folder itself. */
  static Path owner(Path folder) {
    Path parent = folder.getParent();
    boolean inRun =
        parent != null
            && folder.endsWith(RunFolder.RAW)
            && (Files.exists(folder.resolve(LAUNCH)) || parent.toString().endsWith(".weft"));
    return parent != null && inRun ? parent : folder;
  }

  boolean exist() {
    return Files.isDirectory(folder);
  }

  boolean isRun() {
    // In this order, a conversion that ends meanwhile is seen one way or the other.
    return Files.exists(launch())
        || hostFiles().stream().anyMatch(RunFiles::isRecorded)
        || Manifest.isIn(folder);
  }

  /** Traces and counter logs. */
  List<Path> hostFiles() {
    Path raw = folder.resolve(RunFolder.RAW);
    boolean inRaw = Files.isDirectory(raw, LinkOption.NOFOLLOW_LINKS) && owner(raw).equals(folder);
    return entries(inRaw ? raw : folder)
        .filter(file -> HOST_FILE.matcher(String.valueOf(file.getFileName())).matches())
        .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
        .toList();
  }

  /** When the tables were written; empty if there are none, or a newer job will replace them. */
  Optional<FileTime> converted() {
    return modified(folder.resolve("manifest.json"))
        .filter(time -> Manifest.isIn(folder))
        .filter(
            time ->
                Stream.concat(Stream.of(launch()), hostFiles().stream())
                    .flatMap(file -> modified(file).stream())
                    .allMatch(written -> written.compareTo(time) <= 0));
  }

  /** By name; none if the folder is gone or closed to this user. */
  static Stream<Path> entries(Path folder) {
    File[] files = folder.toFile().listFiles(file -> !file.isHidden());
    return files == null ? Stream.empty() : Stream.of(files).sorted().map(File::toPath);
  }

  private Path launch() {
    return folder.resolve(RunFolder.RAW).resolve(LAUNCH);
  }

  private static boolean isRecorded(Path file) {
    try {
      return new RecordingFormat().recognizes(new InputFile(file));
    } catch (WeftException unreadable) {
      return false;
    }
  }

  private static Optional<FileTime> modified(Path file) {
    try {
      return Optional.of(Files.getLastModifiedTime(file));
    } catch (IOException absent) {
      return Optional.empty();
    }
  }
}
