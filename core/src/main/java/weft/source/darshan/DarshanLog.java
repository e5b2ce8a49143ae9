package weft.source.darshan;

import java.util.List;
import weft.WeftException;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.Source;
import weft.table.RowSink;

/**
 * One log.
 *
 * @param alone if there are others, one that cannot be read costs only a warning
 */
record DarshanLog(InputFile file, boolean alone) implements Source {
  @Override
  public List<InputFile> files() {
    return List.of(file);
  }

  @Override
  public void read(HostClocks clocks, RowSink sink) {
    try {
      Header header = Header.of(file);
      new LogReader(file.name(), header, Job.of(header), sink).read();
    } catch (UnreadableLog e) {
      if (alone) {
        throw new WeftException(file.name() + " " + e.getMessage(), e);
      }
      sink.warn("skipped " + file.name() + ", which " + e.getMessage());
    }
  }
}
