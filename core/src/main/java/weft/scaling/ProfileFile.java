package weft.scaling;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import weft.WeftException;
import weft.source.InputFile;

/** A file of Extra-P's JSON Lines that many jobs add to. Each addition is all or nothing. */
public final class ProfileFile {
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final int MAX_ATTEMPTS = 5;

  private final Path file;

  /** How many runs were added, and how many the file held already. */
  public record Appended(int added, int present) {}

  public ProfileFile(Path file) {
    this.file = file;
  }

  /** How the series in the files that {@code weft profile} wrote were reduced over ranks. */
  public static Map<SeriesName, Reduce> reductionsIn(List<Path> paths) {
    Map<SeriesName, Reduce> reductions = new HashMap<>();
    for (Path path : paths) {
      if (Files.isRegularFile(path) && new InputFile(path).headText().contains("\"reduce\"")) {
        try (BufferedReader in = new InputFile(path).openText()) {
          in.lines()
              .flatMap(line -> ProfileLine.parse(line).stream())
              .map(ProfileLine::reading)
              .filter(reading -> reading.reduce() != null)
              .forEach(reading -> reductions.putIfAbsent(reading.name(), reading.reduce()));
        } catch (IOException | UncheckedIOException cutOff) {
          // The reader of its measurements has warned of that.
        }
      }
    }
    return reductions;
  }

  /**
   * Adds what the file lacks, and makes the file if need be.
   *
   * @param review is given the warnings before the file changes, and may throw to prevent that
   */
  public Appended append(Profiles profiles, Consumer<List<String>> review) {
    try {
      Path real = checked();
      for (int attempt = 1; ; attempt++) {
        try (Turn turn = Turn.take(real, PATIENCE)) {
          try {
            return rewrite(turn, profiles, review);
          } catch (IOException e) {
            if (!turn.lost() || attempt == MAX_ATTEMPTS) {
              throw e;
            }
          }
        }
      }
    } catch (IOException e) {
      throw WeftException.cannot("append to", file, e);
    }
  }

  /** Where the file really is, so that writers who reach it by different links take turns. */
  private Path checked() throws IOException {
    if (!Files.exists(file)) {
      return file.toAbsolutePath().resolveSibling(".").toRealPath().resolve(file.getFileName());
    }
    if (!Files.isRegularFile(file)) {
      throw new WeftException(
          "cannot append to " + file + ": it is a folder or a device; name a file");
    }
    if (!Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    return file.toRealPath();
  }

  private Appended rewrite(Turn turn, Profiles profiles, Consumer<List<String>> review)
      throws IOException {
    Ledger ledger = new Ledger(file.toString(), profiles.options());
    List<String> warnings = new ArrayList<>();
    List<ProfileLine> lines = new ArrayList<>();
    int added;
    try (FileChannel draft = turn.open();
        Writer out = new BufferedWriter(Channels.newWriter(draft, StandardCharsets.UTF_8))) {
      if (Files.exists(file)) {
        copy(ledger, out).ifPresent(warnings::add);
      }
      added = ledger.add(profiles.repetitions(), lines::add);
      for (ProfileLine line : lines) {
        out.append(line.text()).append('\n');
      }
      out.flush();
      draft.force(false);
    }
    boolean changed = !lines.isEmpty() || !warnings.isEmpty();
    warnings.addAll(ledger.warnings());
    review.accept(warnings);
    if (changed) {
      turn.commit();
    }
    return new Appended(added, profiles.repetitions().size() - added);
  }

  /** Copies the lines so far, except for a torn last one, and then gives a warning of that. */
  private Optional<String> copy(Ledger ledger, Writer out) throws IOException {
    long number = 0;
    long torn = 0;
    try (BufferedReader in = Files.newBufferedReader(file)) {
      for (String text = in.readLine(); text != null; text = in.readLine()) {
        number++;
        text = number == 1 ? text.replaceFirst("^\uFEFF", "") : text;
        if (text.isBlank()) {
          continue;
        }
        Optional<ProfileLine> line = ProfileLine.parse(text);
        if (torn > 0 || (line.isEmpty() && !mayBeTorn(text))) {
          throw foreign(
              "line " + (torn > 0 ? torn : number) + " is not one of Extra-P's JSON Lines");
        }
        if (line.isEmpty()) {
          torn = number;
        } else {
          ledger.note(line.get());
          out.append(text).append('\n');
        }
      }
    } catch (CharacterCodingException e) {
      throw foreign("it is compressed, or not text in UTF-8");
    }
    return torn == 0
        ? Optional.empty()
        : Optional.of("dropped line %d of %s, which was cut off".formatted(torn, file));
  }

  /** A crash can also leave zeros where the file system had not yet written. */
  private static boolean mayBeTorn(String text) {
    return text.startsWith("\0") || (text.startsWith("{") && !ProfileLine.isJson(text));
  }

  private WeftException foreign(String cause) {
    return new WeftException(
        "cannot append to %s: %s; mend that, or name another file".formatted(file, cause));
  }
}
