package weft.source.extrap;

import java.util.List;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.StudySink;
import weft.source.StudySource;

/** Extra-P's own inputs: JSON Lines, JSON, text and Talpas. Each file is a source. */
public final class ExtrapFormat implements SourceFormat {
  @Override
  public String name() {
    return "extrap";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return Dialect.of(file).isPresent();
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
      case DOCUMENT -> new DocumentReader(file, sink).read();
      case TEXT -> new TextReader(file, sink).read();
    }
  }

  private static Dialect nearest(InputFile file) {
    String first = file.headText().strip().lines().findFirst().orElse("").strip();
    if (!first.startsWith("{")) {
      return Dialect.TEXT;
    }
    return first.equals("{") || first.contains("\"measurements\"")
        ? Dialect.DOCUMENT
        : Dialect.LINES;
  }
}
