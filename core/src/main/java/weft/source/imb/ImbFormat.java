package weft.source.imb;

import java.util.List;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** The output of Intel's IMB-IO. */
public final class ImbFormat implements SourceFormat {
  @Override
  public String name() {
    return "imb-io";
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
