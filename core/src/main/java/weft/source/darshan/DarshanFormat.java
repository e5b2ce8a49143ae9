package weft.source.darshan;

import java.util.List;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** Darshan logs. */
public final class DarshanFormat implements SourceFormat {
  @Override
  public String name() {
    return "darshan";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return false;
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return List.of();
  }
}
