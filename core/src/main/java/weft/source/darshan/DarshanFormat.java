package weft.source.darshan;

import java.util.List;
import java.util.Optional;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** Darshan logs. Each is one execution. */
public final class DarshanFormat implements SourceFormat {
  @Override
  public String name() {
    return "darshan";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return Header.byteOrder(file.head()).isPresent() || Header.isUnwritten(file);
  }

  @Override
  public Optional<String> nearMiss(InputFile file) {
    return file.headText().contains("# darshan log version:")
        ? Optional.of(file.name() + " is text from darshan-parser; give the .darshan log itself")
        : Optional.empty();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return files.stream().<Source>map(file -> new DarshanLog(file, files.size() == 1)).toList();
  }
}
