package weft.source.imb;

import java.util.List;
import java.util.regex.Pattern;
import weft.source.BenchmarkRows;
import weft.source.InputFile;
import weft.source.OneFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.WholeText;
import weft.table.RowSink;

/** IMB-IO's output: a table for each benchmark, number of processes and mode. */
public final class ImbFormat implements SourceFormat {
  private static final Pattern SIGN =
      Pattern.compile(
          "Benchmark.{0,40}MPI-IO part|# Benchmarking ([SPC]_I?(Write|Read)|Open_Close)");

  @Override
  public String name() {
    return "imb-io";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return appearsIn(file.headText());
  }

  @Override
  public boolean appearsIn(String start) {
    return SIGN.matcher(start).find();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return OneFile.each(files, (file, sink) -> read(file, files.size() == 1, sink));
  }

  private static void read(InputFile file, boolean alone, RowSink sink) {
    BenchmarkRows rows = new BenchmarkRows(file, "imb-io", sink);
    new Tables(rows).read(WholeText.of(file, sink::warn));
    rows.finish(alone);
  }
}
