package weft.source.strace;

import java.util.List;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** strace's output. */
public final class StraceFormat implements SourceFormat {
  @Override
  public String name() {
    return "strace";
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
