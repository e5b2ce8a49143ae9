package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.SourceFormat;
import weft.source.capture.CaptureFormat;
import weft.units.Human;

/**
 * What the user named, sorted into runs and raw files. Folders are walked; nothing counts twice.
 */
public final class Inputs {
  private final @Nullable SourceFormat forced;
  private final List<Path> runs = new ArrayList<>();
  private final Map<SourceFormat, List<InputFile>> files = new LinkedHashMap<>();
  private final List<Path> skipped = new ArrayList<>();
  private final List<Path> brokenRuns = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();

  private Inputs(@Nullable SourceFormat forced) {
    this.forced = forced;
  }

  /** Tells each file's format by its content. */
  public static Inputs find(List<Path> paths) {
    return find(paths, null);
  }

  /** Reads every file as {@code format}, if one is given. */
  public static Inputs find(List<Path> paths, @Nullable String format) {
    Inputs inputs = new Inputs(format == null ? null : Formats.named(format));
    for (Path path : paths) {
      if (Piped.is(path)) {
        inputs.addPiped(path);
        continue;
      }
      inputs.add(path);
      // The newest file of a rotated set may still be empty.
      if (inputs.skipped.contains(path) && (paths.size() == 1 || path.toFile().length() > 0)) {
        throw unknownFormat(path.toString());
      }
    }
    if (inputs.runs.isEmpty() && inputs.files.isEmpty()) {
      if (!inputs.brokenRuns.isEmpty()) {
        throw new WeftException(
            "%s has tables but no %s; copy the whole run again"
                .formatted(inputs.brokenRuns.get(0), Manifest.FILE_NAME));
      }
      throw new WeftException(
          "%s holds no run, and no file in a format that Weft reads (%s)"
              .formatted(paths.get(0), Formats.names()));
    }
    return inputs;
  }

  public List<Path> runs() {
    return List.copyOf(runs);
  }

  public boolean hasRawFiles() {
    return !files.isEmpty();
  }

  Map<SourceFormat, List<InputFile>> files() {
    return files;
  }

  /**
   * A name for the raw files together: that of the first one's folder, or of the run it is in. A
   * capture in one file goes by that file's name.
   */
  String rawName() {
    var first = files.entrySet().iterator().next();
    Path file = first.getValue().get(0).path();
    if (first.getKey() instanceof CaptureFormat && first.getValue().size() == 1) {
      return String.valueOf(file.getFileName())
          .replaceFirst("(?<=.)(\\.(pcap|pcapng|cap|erf))?(\\.(gz|zst|xz))?$", "");
    }
    Path folder = file.toAbsolutePath().resolve("..");
    String name = RunFolder.nameOf(folder);
    return name.equals(RunFolder.RAW) ? RunFolder.nameOf(folder.resolve("..")) : name;
  }

  Optional<String> skippedWarning() {
    return skipped.stream()
        .findFirst()
        .map(
            first ->
                "skipped %s in no known format, such as %s"
                    .formatted(Human.count(skipped.size(), "file"), first));
  }

  Optional<String> brokenRunWarning() {
    return brokenRuns.stream()
        .findFirst()
        .map(
            first ->
                "skipped the tables of %s with no %s, such as %s"
                    .formatted(Human.count(brokenRuns.size(), "run"), Manifest.FILE_NAME, first));
  }

  private void add(Path path) {
    try {
      if (!seen.add(path.toRealPath())) {
        return;
      }
      if (Manifest.isIn(path)) {
        runs.add(path);
      } else if (RunFolder.holdsParts(path)) {
        brokenRuns.add(path);
        if (Files.isDirectory(path.resolve(RunFolder.RAW))) {
          add(path.resolve(RunFolder.RAW));
        }
      } else if (Files.isDirectory(path)) {
        for (String name : RunFolder.namesIn(path)) {
          if (!name.startsWith(".") && Files.exists(path.resolve(name))) {
            add(path.resolve(name));
          }
        }
      } else if (Files.isRegularFile(path)) {
        addFile(new InputFile(path));
      } else {
        skipped.add(path);
      }
    } catch (IOException e) {
      throw WeftException.cannot("read", path, e);
    }
  }

  /** The start is judged before the rest is copied, since a pipe may never end. */
  private void addPiped(Path path) {
    if (seen.add(path)) {
      addFile(
          Piped.copy(
              path,
              start -> {
                if (start.head().length == 0) {
                  throw new WeftException(start.name() + " is empty");
                }
                if (formatOf(start).isEmpty()) {
                  throw unknownFormat(start.name());
                }
              }));
    }
  }

  private static WeftException unknownFormat(String name) {
    return new WeftException(
        "%s is in no format that Weft knows; it reads runs, and: %s"
            .formatted(name, Formats.names()));
  }

  private Optional<SourceFormat> formatOf(InputFile file) {
    return Optional.ofNullable(forced).or(() -> Formats.recognize(file));
  }

  private void addFile(InputFile file) {
    formatOf(file)
        .ifPresentOrElse(
            format -> files.computeIfAbsent(format, key -> new ArrayList<>()).add(file),
            () -> skipped.add(file.path()));
  }
}
