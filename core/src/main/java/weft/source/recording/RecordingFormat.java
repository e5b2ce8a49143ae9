package weft.source.recording;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.counters.CounterLog;

/** The files of {@code weft record} and {@code weft-exec}. Each folder is one recording. */
public final class RecordingFormat implements SourceFormat {
  private static final Pattern HOST_FILE = Pattern.compile(".+\\.(trace|status|counters)");

  @Override
  public String name() {
    return "recording";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return file.startsWith(Block.MAGIC)
        || CounterLog.recognizes(file)
        || isBarelyBegun(file.path());
  }

  @Override
  public String company(InputFile file) {
    return file.path().toAbsolutePath().resolve("..").normalize().toString();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return files.stream()
        .collect(
            Collectors.groupingBy(
                file -> file.path().toAbsolutePath().resolve("..").normalize(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .<Source>map(Recording::new)
        .toList();
  }

  /** A kill or a full disk can leave a file too short to be told by its content. */
  private static boolean isBarelyBegun(Path file) {
    return HOST_FILE.matcher(String.valueOf(file.getFileName())).matches()
        && file.toFile().length() < Block.MAGIC.length();
  }
}
