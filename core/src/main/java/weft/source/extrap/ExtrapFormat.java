package weft.source.extrap;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.ZipInputStream;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.StudySink;
import weft.source.StudySource;

/** Extra-P's own inputs: JSON Lines, JSON, text, Talpas and experiments. Each file is a source. */
public final class ExtrapFormat implements SourceFormat {
  private static final Pattern TMIO =
      Pattern.compile("\\s*\\{\\s*\"(read|write)_(sync|async_[tb])\"\\s*:");

  @Override
  public String name() {
    return "extrap";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return Dialect.of(file).isPresent();
  }

  @Override
  public Optional<String> nearMiss(InputFile file) {
    return otherKind(file).or(() -> Dialect.opens(file) ? fault(file) : Optional.empty());
  }

  private static Optional<String> otherKind(InputFile file) {
    if (TMIO.matcher(file.headText()).lookingAt()) {
      return Optional.of(
          file.name()
              + " is a TMIO trace of one job's bandwidth, which Weft does not read; a model needs measurements at several scales");
    }
    if (file.startsWith("```") && file.headText().contains("\"param")) {
      return Optional.of(file.name() + " has Markdown's ``` around it; remove those lines");
    }
    return Optional.empty();
  }

  /** What the nearest reader has against the file. */
  private static Optional<String> fault(InputFile file) {
    try {
      read(file, StudySink.NOWHERE);
      return Optional.of(file.name() + " is too damaged to recognize; add --as extrap to read it");
    } catch (WeftException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return files.stream()
        .<Source>map(file -> new StudySource(List.of(file), sink -> read(file, sink)))
        .toList();
  }

  /** A file in none of the formats goes to the nearest reader, which says what is wrong. */
  public static void read(InputFile file, StudySink sink) {
    switch (Dialect.of(file).orElseGet(() -> nearest(file))) {
      case LINES -> new RecordReader(file, sink).readLines();
      case SPREAD -> new RecordReader(file, sink).readSpread();
      case DOCUMENT -> new DocumentReader(file, file::openText, sink).read();
      case EXPERIMENT -> new DocumentReader(file, () -> experiment(file), sink).read();
      case LEGACY -> new LegacyReader(file, sink).read();
      case TEXT -> new TextReader(file, sink).read();
    }
  }

  private static Reader experiment(InputFile file) throws IOException {
    ZipInputStream zip = new ZipInputStream(file.open());
    zip.getNextEntry();
    return new InputStreamReader(zip, StandardCharsets.UTF_8);
  }

  private static Dialect nearest(InputFile file) {
    Optional<String> other = otherKind(file);
    if (other.isPresent()) {
      throw new WeftException(other.get());
    }
    String first = file.headText().strip().lines().findFirst().orElse("").strip();
    if (!first.startsWith("{")) {
      return Dialect.TEXT;
    }
    return first.equals("{") || first.contains("\"measurements\"")
        ? Dialect.DOCUMENT
        : Dialect.LINES;
  }
}
