package weft.source.tau;

import java.util.List;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** TAU profiles. */
public final class TauFormat implements SourceFormat {
  @Override
  public String name() {
    return "tau";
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
