package weft.source.snapshot;

import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.Pasted;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.table.RowSink;

/**
 * The output of a tool that reads counters once. Each file is a source.
 *
 * @param sign finds a line that only this tool prints
 */
record SnapshotFormat(String name, Pattern sign, Consumer<Readings> reader, LogHints hints)
    implements SourceFormat {

  @Override
  public boolean recognizes(InputFile file) {
    return appearsIn(file.headText());
  }

  @Override
  public boolean appearsIn(String start) {
    return sign.matcher(Pasted.plain(start)).find();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return files.stream()
        .<Source>map(file -> new Snapshot(file, Taken.of(file, hints), this))
        .toList();
  }

  private record Snapshot(InputFile file, Taken taken, SnapshotFormat format) implements Source {
    @Override
    public List<InputFile> files() {
      return List.of(file);
    }

    @Override
    public String circumstances() {
      return taken.timeNs() + " " + PerfQuery.guidInName(file).orElse("");
    }

    @Override
    public void read(HostClocks clocks, RowSink sink) {
      Readings readings = new Readings(file, taken, format.hints.dates(), sink);
      format.reader.accept(readings);
      readings.finish();
    }
  }
}
