package weft.source;

import java.util.List;
import java.util.function.BiConsumer;
import weft.table.RowSink;

/** A file that is a source by itself, and whose times need no alignment. */
public record OneFile(InputFile file, BiConsumer<InputFile, RowSink> reader) implements Source {
  public static List<Source> each(List<InputFile> files, BiConsumer<InputFile, RowSink> reader) {
    return files.stream().<Source>map(file -> new OneFile(file, reader)).toList();
  }

  @Override
  public List<InputFile> files() {
    return List.of(file);
  }

  @Override
  public void read(HostClocks clocks, RowSink sink) {
    reader.accept(file, sink);
  }
}
