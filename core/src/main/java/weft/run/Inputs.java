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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.Detail;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.SourceFormat;
import weft.units.Human;

/**
 * What the user named, sorted into runs and raw files. Folders are walked; nothing counts twice.
 */
public final class Inputs {
  private static final Set<String> NAMED_BY_FOLDER = Set.of("recording", "tau", "cube", "otf2");
  private static final int EXAMINED_FILES = 50;
  private static final Pattern SUFFIXES =
      Pattern.compile("(?<=.)(\\.\\p{Alpha}[\\w-]*?)??(\\.(gz|zst|xz))?$");
  private static final Pattern ROTATED =
      Pattern.compile("(?<=\\.log|^messages|^syslog)([-.]\\d[-\\d]*)?(\\.(gz|zst|xz))?$");

  private final Formats formats;
  private final @Nullable SourceFormat forced;
  private final List<Path> runs = new ArrayList<>();
  private final Map<SourceFormat, List<InputFile>> files = new LinkedHashMap<>();
  private final List<Path> skipped = new ArrayList<>();
  private final List<Path> brokenRuns = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();

  private Inputs(Formats formats, @Nullable String forced) {
    this.formats = formats;
    this.forced = forced == null ? null : formats.named(forced);
  }

  /** Tells each file's format by its content. */
  public static Inputs find(List<Path> paths) {
    return find(paths, null);
  }

  /** Reads every file as {@code format}, if one is given. */
  public static Inputs find(List<Path> paths, @Nullable String format) {
    return find(paths, format, LogHints.NONE);
  }

  /** The same, with what the logs among the files leave out. */
  public static Inputs find(List<Path> paths, @Nullable String format, LogHints hints) {
    Inputs inputs = new Inputs(new Formats(hints), format);
    for (Path path : paths) {
      if (Piped.is(path)) {
        inputs.addPiped(path);
        continue;
      }
      inputs.addEntry(path, RunFolder.isRaw(path));
      // The newest file of a rotated set may still be empty.
      if (inputs.skipped.contains(path) && (paths.size() == 1 || path.toFile().length() > 0)) {
        throw inputs.unknownFormat(new InputFile(path));
      }
    }
    if (inputs.runs.isEmpty() && inputs.files.isEmpty()) {
      if (!inputs.brokenRuns.isEmpty()) {
        throw new WeftException(
            "%s has tables but no %s; copy the whole run again"
                .formatted(inputs.brokenRuns.get(0), Manifest.FILE_NAME));
      }
      throw new WeftException(
          "%s holds no run, and no file in a format that Weft reads%s"
              .formatted(
                  paths.get(0),
                  inputs
                      .nearMiss()
                      .map(why -> ": " + why)
                      .orElse(" (" + inputs.formats.names() + ")")));
    }
    return inputs;
  }

  /** Lets the readers of raw files save the work on what will not be looked at. */
  public Inputs limitedTo(Detail detail) {
    Map<SourceFormat, List<InputFile>> all = new LinkedHashMap<>(files);
    files.clear();
    all.forEach((format, ofFormat) -> files.put(format.limitedTo(detail), ofFormat));
    return this;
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
   * A name for the raw files together. A lone file goes by its own, as do the rotated files of one
   * log. Others go by the folder that holds them all or, in a run's raw folder, by that run.
   */
  String rawName() {
    List<Path> paths =
        files.values().stream()
            .flatMap(List::stream)
            .map(file -> file.path().toAbsolutePath().normalize())
            .toList();
    Path folder = paths.get(0).resolve("..").normalize();
    // These files are named after a host, a rank or nothing.
    boolean anonymous = NAMED_BY_FOLDER.contains(files.keySet().iterator().next().name());
    List<String> names = paths.stream().map(path -> String.valueOf(path.getFileName())).toList();
    List<String> logs =
        names.stream().map(n -> ROTATED.matcher(n).replaceFirst("")).distinct().toList();
    if (!anonymous
        && logs.size() == 1
        && (paths.size() == 1 || !names.stream().allMatch(logs::contains))) {
      return SUFFIXES.matcher(logs.get(0)).replaceFirst("");
    }
    for (Path path : paths) {
      while (!path.startsWith(folder)) {
        folder = folder.resolve("..").normalize();
      }
    }
    String name = RunFolder.nameOf(folder);
    return name.equals(RunFolder.RAW) ? RunFolder.nameOf(folder.resolve("..")) : name;
  }

  /** Of the files that were skipped, one that came close to a format matters most. */
  Optional<String> skippedWarning() {
    Optional<String> example =
        nearMiss()
            .map(why -> ": " + why)
            .or(() -> skipped.stream().findFirst().map(first -> ", such as " + first));
    return example.map(
        text -> "skipped " + Human.count(skipped.size(), "file") + " in no known format" + text);
  }

  private Optional<String> nearMiss() {
    return skipped.stream()
        .filter(Files::isRegularFile)
        .limit(EXAMINED_FILES)
        .flatMap(path -> formats.nearMiss(new InputFile(path)).stream())
        .findFirst();
  }

  Optional<String> brokenRunWarning() {
    return brokenRuns.stream()
        .findFirst()
        .map(
            first ->
                "skipped the tables of %s with no %s, such as %s"
                    .formatted(Human.count(brokenRuns.size(), "run"), Manifest.FILE_NAME, first));
  }

  private void add(Path path, boolean inRun) {
    try {
      if (!seen.add(path.toRealPath())) {
        return;
      }
      if (Files.isRegularFile(path)) {
        addFile(new InputFile(path));
      } else if (Manifest.isIn(path) || ArchiveManifest.isIn(path)) {
        runs.add(path);
      } else if (RunFolder.holdsParts(path)) {
        brokenRuns.add(path);
        if (Files.isDirectory(path.resolve(RunFolder.RAW))) {
          addEntry(path.resolve(RunFolder.RAW), true);
        }
      } else if (Files.isDirectory(path)) {
        boolean ofRun = inRun || RunFolder.resemblesRun(path);
        for (String name : RunFolder.namesIn(path)) {
          if (!name.startsWith(".") && Files.exists(path.resolve(name))) {
            addEntry(path.resolve(name), ofRun);
          }
        }
      } else {
        skipped.add(path);
      }
    } catch (IOException e) {
      throw WeftException.cannot("read", path, e);
    }
  }

  private void addEntry(Path entry, boolean inRun) {
    if (inRun) {
      RunFolder.refuseLink(entry);
    }
    add(entry, inRun);
  }

  /** The start is judged before the rest is copied, since a pipe may never end. */
  private void addPiped(Path path) {
    if (seen.add(path)) {
      addFile(
          Piped.copy(
              path,
              start -> {
                if (start.head().length == 0 || formatOf(start).isEmpty()) {
                  throw unknownFormat(start);
                }
              }));
    }
  }

  private WeftException unknownFormat(InputFile file) {
    if (file.head().length == 0) {
      return new WeftException(file.name() + " is empty");
    }
    return new WeftException(
        formats
            .nearMiss(file)
            .orElse(
                "%s is in no format that Weft knows; it reads runs, and: %s"
                    .formatted(file.name(), formats.names())));
  }

  private Optional<SourceFormat> formatOf(InputFile file) {
    return Optional.ofNullable(forced).or(() -> formats.recognize(file));
  }

  private void addFile(InputFile file) {
    formatOf(file)
        .ifPresentOrElse(
            format -> files.computeIfAbsent(format, key -> new ArrayList<>()).add(file),
            () -> skipped.add(file.path()));
  }
}
