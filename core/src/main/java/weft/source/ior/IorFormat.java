package weft.source.ior;

import java.util.List;
import java.util.regex.Pattern;
import weft.source.BenchmarkRows;
import weft.source.InputFile;
import weft.source.OneFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.WholeText;
import weft.table.RowSink;

/** IOR's output. A file may hold several tests, and several launches. */
public final class IorFormat implements SourceFormat {
  private static final Pattern TEXT =
      Pattern.compile(
          "MPI Coordinated Test of Parallel I/O|\\bxfer\\(KiB\\)", Pattern.CASE_INSENSITIVE);
  private static final Pattern JSON = Pattern.compile("\"(Command line|bwMiB)\"\\s*:");

  @Override
  public String name() {
    return "ior";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return appearsIn(file.headText());
  }

  @Override
  public boolean appearsIn(String start) {
    return TEXT.matcher(start).find() || JSON.matcher(start).find();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return OneFile.each(files, (file, sink) -> read(file, files.size() == 1, sink));
  }

  private static void read(InputFile file, boolean alone, RowSink sink) {
    String text = WholeText.of(file, sink::warn);
    BenchmarkRows rows = new BenchmarkRows(file, "ior", sink);
    if (JSON.matcher(text).find()) {
      new JsonOutput(rows).read(text);
    } else {
      new TextOutput(rows).read(text);
    }
    rows.finish(alone);
  }
}
