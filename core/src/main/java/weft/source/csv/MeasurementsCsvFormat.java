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
    Optional<Sheet> sheet = sheet(file);
    if (sheet.isPresent()) {
      // Blanks between numbers are in any log, and say little.
      return sheet
          .filter(found -> found.separator() != ' ')
          .flatMap(MeasurementsCsvFormat::objection);
    }
    String first = file.headText().strip().split("[,;\t\r\n]", 2)[0];
    boolean header = Role.of(Heading.of(first, "")) == Role.PARAMETER;
    return header ? Optional.of(noTable(file)) : Optional.empty();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return files.stream()
        .<Source>map(file -> new StudySource(List.of(file), sink -> read(file, sink)))
        .toList();
  }

  private static void read(InputFile file, StudySink sink) {
    Sheet sheet = sheet(file).orElseThrow(() -> new WeftException(noTable(file)));
    new MeasurementsReader(sheet, sink).read();
  }

  private static String noTable(InputFile file) {
    return file.name() + " needs a header such as p,time, and below it rows of two numbers or more";
  }

  private static Optional<Sheet> sheet(InputFile file) {
    return Sheet.find(file, MeasurementsReader::isData);
  }

  private static Optional<String> objection(Sheet sheet) {
    Layout layout = new Layout(sheet, new Sample(sheet, MeasurementsReader::isData));
    Optional<String> doubt = layout.doubt();
    if (doubt.isPresent()) {
      return Optional.of(
          "%s is a table, but %s; if it holds measurements, name each parameter param:NAME in its header"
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
