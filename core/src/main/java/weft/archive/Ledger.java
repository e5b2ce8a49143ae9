package weft.archive;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.run.ArchiveManifest;
import weft.run.Content;

/** An archive's sources, and what was last found at each path. It makes imports incremental. */
final class Ledger {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Line(@Nullable SourceRecord source, @Nullable FileRecord file) {}

  private final List<SourceRecord> sources = new ArrayList<>();
  private final Map<String, FileRecord> files = new LinkedHashMap<>();
  private final Set<String> hashesOfSources = new HashSet<>();
  private final Set<Content> contents = new HashSet<>();
  private final Map<String, SourceRecord> replaceable = new HashMap<>();

  static Ledger of(Path archive, ArchiveManifest manifest) {
    Ledger ledger = new Ledger();
    if (manifest.ledger().isEmpty()) {
      return ledger;
    }
    Path file = archive.resolve(manifest.ledger());
    try (InputStream in = Files.newInputStream(file);
        MappingIterator<Line> lines =
            JSON.readerFor(Line.class).readValues(new GZIPInputStream(in, BUFFER_BYTES))) {
      while (lines.hasNextValue()) {
        Line line = lines.nextValue();
        Optional.ofNullable(line.source).ifPresent(ledger::add);
        Optional.ofNullable(line.file).ifPresent(ledger::note);
      }
    } catch (IOException e) {
      throw new WeftException(file + " is missing or damaged; restore it from a copy", e);
    }
    if (ledger.sources.size() != manifest.sources()) {
      throw new WeftException(file + " is not this archive's ledger; restore it from a copy");
    }
    return ledger;
  }

  void write(Path file) {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file), BUFFER_BYTES);
        SequenceWriter lines =
            JSON.writer()
                .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .withRootValueSeparator("\n")
                .writeValues(out)) {
      for (SourceRecord source : sources) {
        lines.write(new Line(source, null));
      }
      for (FileRecord seen : files.values()) {
        lines.write(new Line(null, seen));
      }
    } catch (IOException e) {
      throw WeftException.cannot("write", file, e);
    }
  }

  int sourceCount() {
    return sources.size();
  }

  void add(SourceRecord source) {
    sources.add(source);
    hashesOfSources.add(source.sha256());
    contents.addAll(source.files().values());
    for (String path : source.files().keySet()) {
      replaceable.compute(path, (key, earlier) -> source.replaceable() ? source : null);
    }
  }

  void note(FileRecord file) {
    files.put(file.path(), file);
  }

  boolean holds(SourceRecord source) {
    return hashesOfSources.contains(source.sha256());
  }

  /** Whether some source was read from a file with this content. */
  boolean holds(Content content) {
    return contents.contains(content);
  }

  /** Empty if the file must be looked at: it is new or changed, or was skipped. */
  Optional<FileRecord> unchanged(Listing.Stat stat) {
    return Optional.ofNullable(files.get(stat.path()))
        .filter(file -> file.stat().equals(stat) && !file.hasProblem());
  }

  /** The source that was last read from this path, if a grown file would take its place. */
  Optional<SourceRecord> replaceableAt(String path) {
    return Optional.ofNullable(replaceable.get(path));
  }

  /** Forgets the skipped files that are gone, and says whether there were any. */
  boolean forgetRemoved() {
    return files
        .values()
        .removeIf(
            file ->
                file.hasProblem()
                    && !Files.exists(Path.of(file.path()), LinkOption.NOFOLLOW_LINKS));
  }

  List<String> problems() {
    return files.values().stream().filter(FileRecord::hasProblem).map(FileRecord::problem).toList();
  }
}
