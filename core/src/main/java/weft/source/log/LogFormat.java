package weft.source.log;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.table.RowSink;

/** Logs of one built-in format or, without one, those that only the user's patterns read. */
final class LogFormat implements SourceFormat {
  private static final int SAMPLE_CHARS = 1 << 16;

  private final @Nullable BuiltIn builtIn;
  private final Library library;
  private final LogHints hints;

  private record Log(LogFile file, Years years, LogHints hints) implements Source {
    @Override
    public List<InputFile> files() {
      return List.of(file.input());
    }

    @Override
    public void read(HostClocks clocks, RowSink sink) {
      new LogReader(file, new Timeline(file, years, hints), sink).read();
    }
  }

  LogFormat(@Nullable BuiltIn builtIn, Library library, LogHints hints) {
    this.builtIn = builtIn;
    this.library = library;
    this.hints = hints;
  }

  @Override
  public String name() {
    return builtIn == null ? "patterns" : builtIn.label();
  }

  @Override
  public boolean recognizes(InputFile file) {
    if (builtIn != null) {
      return builtIn.fills(file.headText());
    }
    if (hints.patterns().isEmpty()) {
      return false;
    }
    Classifier classifier = new Classifier(library.with(null));
    Line line = new Line();
    for (String text : file.startText(SAMPLE_CHARS).lines().toList()) {
      line.bytes = text.trim().getBytes(StandardCharsets.UTF_8);
      line.to = line.bytes.length;
      line.number++;
      if (line.to > 0 && classifier.classify(line) == Classifier.Kind.EVENT) {
        return true;
      }
    }
    return false;
  }

  /** The user's patterns get any text that nothing else reads: its first event may come late. */
  @Override
  public boolean appearsIn(String start) {
    return builtIn == null
        ? !hints.patterns().isEmpty() && !start.isBlank() && start.indexOf('\0') < 0
        : builtIn.signed(start) > 0;
  }

  @Override
  public Optional<String> nearMiss(InputFile file) {
    boolean timed = file.headText().lines().limit(3).anyMatch(LogFormat::beginsWithTime);
    return builtIn == null && timed
        ? Optional.of(
            file.name()
                + " looks like a log, but in no format that Weft knows; describe its lines with --patterns FILE.toml")
        : Optional.empty();
  }

  /** The patterns may lie in the folder of the logs. */
  private boolean isPatterns(InputFile file) {
    Path path = file.path().toAbsolutePath().normalize();
    return hints.patterns().stream().anyMatch(own -> own.toAbsolutePath().normalize().equals(path));
  }

  private static boolean beginsWithTime(String line) {
    return line.matches("[^,;\\t]{0,60}(\\d\\d:\\d\\d:\\d\\d|\\d{4}-\\d\\d-\\d\\d)\\S* .*");
  }

  /** The logs that {@link Years} looks at together. */
  @Override
  public String company(InputFile file) {
    LogFile log = new LogFile(file, List.of());
    if (hints.year() != null) {
      return name();
    }
    return log.period().isPresent() ? file.path().toString() : log.family();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    List<PatternSet> sets = library.with(builtIn);
    if (sets.isEmpty()) {
      throw new WeftException("--as patterns needs --patterns FILE.toml");
    }
    List<LogFile> logs =
        files.stream()
            .filter(file -> !isPatterns(file))
            .map(file -> new LogFile(file, sets))
            .toList();
    Years years = new Years(logs, hints.year());
    return logs.stream().<Source>map(log -> new Log(log, years, hints)).toList();
  }
}
