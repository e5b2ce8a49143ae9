package weft.source.csv;

import static weft.source.csv.EventColumn.DATE;
import static weft.source.csv.EventColumn.NODE;
import static weft.source.csv.EventColumn.PORT;
import static weft.source.csv.EventColumn.SEVERITY;
import static weft.source.csv.EventColumn.TEXT;
import static weft.source.csv.EventColumn.TIME;
import static weft.source.csv.EventColumn.TYPE;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.OneFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.csv.Sheet.Row;
import weft.table.RowSink;
import weft.units.Dates;

/** Events in a plain CSV file. Each file is a source. */
public final class EventsCsvFormat implements SourceFormat {
  private static final int JUDGED_ROWS = 50;

  private final LogHints hints;

  public EventsCsvFormat(LogHints hints) {
    this.hints = hints;
  }

  @Override
  public String name() {
    return "events-csv";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return sheet(file).filter(EventsCsvFormat::holdsEvents).isPresent();
  }

  @Override
  public Optional<String> nearMiss(InputFile file) {
    return Sheet.withHeader(file, row -> hasPlace(columns(row)) && !hasTime(columns(row)))
        .map(sheet -> noTable(file));
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return OneFile.each(files, this::read);
  }

  private void read(InputFile file, RowSink sink) {
    Sheet sheet = sheet(file).orElseThrow(() -> new WeftException(noTable(file)));
    new EventsReader(sheet, hints.dates(), sink).read();
  }

  private static String noTable(InputFile file) {
    return file.name()
        + " needs the columns time and type to be a table of events, as in"
        + " time,node,port,type,severity,count,text";
  }

  private static Optional<Sheet> sheet(InputFile file) {
    return Sheet.withHeader(file, row -> hasTime(columns(row)) && columns(row).has(TYPE));
  }

  /** Measurements may have a time and a type as well: a duration, and "weak" or "strong". */
  private static boolean holdsEvents(Sheet sheet) {
    NamedColumns<EventColumn> columns = columns(sheet.header());
    if (hasPlace(columns)) {
      return true;
    }
    List<Row> rows = sheet.first(JUDGED_ROWS);
    boolean typed =
        rows.stream().anyMatch(row -> EventsReader.type(columns.value(row, TYPE)).isPresent());
    boolean dated = rows.stream().allMatch(row -> Dates.looksLike(EventsReader.time(columns, row)));
    return typed || (dated && columns.knowsAll());
  }

  private static boolean hasTime(NamedColumns<EventColumn> columns) {
    return columns.has(TIME) || columns.has(DATE);
  }

  private static boolean hasPlace(NamedColumns<EventColumn> columns) {
    return columns.has(NODE)
        && columns.has(TYPE)
        && Stream.of(PORT, SEVERITY, TEXT).anyMatch(columns::has);
  }

  private static NamedColumns<EventColumn> columns(Row header) {
    return new NamedColumns<>(EventColumn.class, header.cells());
  }
}
