package weft.source.extrap;

import java.util.List;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** Extra-P's own inputs. */
public final class ExtrapFormat implements SourceFormat {
  @Override
  public String name() {
    return "extrap";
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
