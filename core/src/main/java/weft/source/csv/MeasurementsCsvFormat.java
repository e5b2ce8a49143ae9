package weft.source.csv;

import java.util.List;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;

/** Measurements in a plain CSV file. */
public final class MeasurementsCsvFormat implements SourceFormat {
  @Override
  public String name() {
    return "csv";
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
