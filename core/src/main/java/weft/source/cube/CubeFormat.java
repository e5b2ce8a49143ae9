package weft.source.cube;

import java.util.List;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** CUBE profiles. */
public final class CubeFormat implements SourceFormat {
  @Override
  public String name() {
    return "cube";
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
