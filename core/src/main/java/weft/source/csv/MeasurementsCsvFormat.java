package weft.source.csv;

import java.util.List;
import java.util.Optional;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.StudySink;
import weft.source.StudySource;

/** Measurements in a plain CSV file, in long or wide form. Each file is a source. */
public final class MeasurementsCsvFormat implements SourceFormat {
  @Override
  public String name() {
    return "csv";
  }

  /** A table that is in doubt is not claimed, so that it cannot spoil the folder it lies in. */
  @Override
  public boolean recognizes(InputFile file) {
    return sheet(file).filter(sheet -> objection(sheet).isEmpty()).isPresent();
  }

  @Override
  public Optional<String> nearMiss(InputFile file) {
    return sheet(file).flatMap(MeasurementsCsvFormat::objection);
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return files.stream()
        .<Source>map(file -> new StudySource(List.of(file), sink -> read(file, sink)))
        .toList();
  }

  private static void read(InputFile file, StudySink sink) {
    Sheet sheet =
        sheet(file)
            .orElseThrow(
                () ->
                    new WeftException(
                        file.name() + " has no header with rows of numbers below it, as in p,time"));
    new MeasurementsReader(sheet, sink).read();
  }

  private static Optional<Sheet> sheet(InputFile file) {
    return Sheet.find(file, MeasurementsReader::isData);
  }

  private static Optional<String> objection(Sheet sheet) {
    Layout layout = new Layout(sheet, new Sample(sheet, MeasurementsReader::isData));
    Optional<String> doubt = layout.doubt();
    if (doubt.isPresent()) {
      return Optional.of(
          "%s is a table, but %s; if it holds measurements, add --as csv"
              .formatted(sheet.file().name(), doubt.get()));
    }
    try {
      layout.parameters();
      return Optional.empty();
    } catch (WeftException ambiguous) {
      return Optional.ofNullable(ambiguous.getMessage());
    }
  }
}
