package weft.source.jobs;

import static weft.source.jobs.JobColumn.APP;
import static weft.source.jobs.JobColumn.ELAPSED;
import static weft.source.jobs.JobColumn.END;
import static weft.source.jobs.JobColumn.HOSTS;
import static weft.source.jobs.JobColumn.ID;
import static weft.source.jobs.JobColumn.NAME;
import static weft.source.jobs.JobColumn.START;
import static weft.source.jobs.JobColumn.STATE;
import static weft.source.jobs.JobColumn.SUBMIT;
import static weft.source.jobs.JobColumn.USER;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.OneFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.csv.NamedColumns;
import weft.source.csv.Sheet;
import weft.source.csv.Sheet.Row;
import weft.table.RowSink;
import weft.units.Dates;

/** Jobs in a plain CSV file. Each file is a source. */
final class JobsCsvFormat implements SourceFormat {
  private final LogHints hints;
  private final AppRules apps;

  JobsCsvFormat(LogHints hints, AppRules apps) {
    this.hints = hints;
    this.apps = apps;
  }

  @Override
  public String name() {
    return "jobs-csv";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return sheet(file).isPresent();
  }

  @Override
  public Optional<String> nearMiss(InputFile file) {
    return Sheet.withHeader(file, row -> columns(row).has(USER) && describesJobs(columns(row)))
        .map(sheet -> noTable(file));
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return OneFile.each(files, this::read);
  }

  /** Measurements, too, may name each row's job, and when it was submitted or where it ran. */
  static boolean describesJobs(NamedColumns<JobColumn> columns) {
    if (columns.has(START)) {
      return Stream.of(END, ELAPSED, STATE, HOSTS, USER).anyMatch(columns::has);
    }
    if (columns.has(SUBMIT) || columns.has(END)) {
      return Stream.of(STATE, HOSTS, USER).anyMatch(columns::has) || isAllOfJobs(columns);
    }
    return (columns.has(USER) && columns.has(STATE)) || isAllOfJobs(columns);
  }

  private static boolean isAllOfJobs(NamedColumns<JobColumn> columns) {
    return columns.knowsAll()
        && !columns.has(ELAPSED)
        && Stream.of(USER, APP, NAME, STATE).anyMatch(columns::has);
  }

  private void read(InputFile file, RowSink sink) {
    Sheet sheet =
        sheet(file)
            .or(() -> Sheet.withHeader(file, row -> columns(row).has(ID)))
            .orElseThrow(() -> new WeftException(noTable(file)));
    NamedColumns<JobColumn> columns = columns(sheet.header());
    Dates dates = columns.dates(file, sheet, JobTable.DATED, hints.dates(), sink::warn);
    JobWriter.write(
        file,
        (reading, records) ->
            sheet.read(new JobTable(columns, dates, false, reading, records)::add),
        apps,
        sink);
  }

  private static String noTable(InputFile file) {
    return file.name()
        + " needs the column job to be a table of jobs, as in"
        + " job,user_name,app,submit,start,end,state,nodes,hosts";
  }

  private static Optional<Sheet> sheet(InputFile file) {
    return Sheet.withHeader(file, row -> columns(row).has(ID) && describesJobs(columns(row)));
  }

  private static NamedColumns<JobColumn> columns(Row header) {
    return new NamedColumns<>(JobColumn.class, header.cells());
  }
}
