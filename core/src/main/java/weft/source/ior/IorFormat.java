package weft.source.ior;

import java.util.List;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** IOR's output. */
public final class IorFormat implements SourceFormat {
  @Override
  public String name() {
    return "ior";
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
