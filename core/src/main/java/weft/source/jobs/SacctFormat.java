package weft.source.jobs;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.OneFile;
import weft.source.RowReading;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.csv.NamedColumns;
import weft.source.csv.Rows;
import weft.table.RowSink;
import weft.units.Dates;

/** What Slurm's sacct and squeue print. Each file is a source. */
final class SacctFormat implements SourceFormat {
  private static final Pattern HEADLESS =
      Pattern.compile("(?m)^\\d.*\\b(COMPLETED|FAILED|CANCELLED|TIMEOUT|RUNNING|PENDING)\\b");
  private static final Pattern ID_OR_STATE = Pattern.compile("^\\s*\\d|\\s[A-Z_]{7,}\\b");

  private final LogHints hints;
  private final AppRules apps;

  SacctFormat(LogHints hints, AppRules apps) {
    this.hints = hints;
    this.apps = apps;
  }

  @Override
  public String name() {
    return "sacct";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return SlurmTable.find(file).filter(SacctFormat::isBySlurm).isPresent();
  }

  @Override
  public Optional<String> nearMiss(InputFile file) {
    boolean near = HEADLESS.matcher(file.headText()).lookingAt();
    return near ? Optional.of(noHeader(file)) : Optional.empty();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return OneFile.each(files, this::read);
  }

  private static boolean isBySlurm(SlurmTable table) {
    NamedColumns<JobColumn> columns = table.columns();
    if (table.headerText().isEmpty()) {
      return true;
    }
    if (Delimited.OF_SPREADSHEETS.contains(table.delimiter())) {
      // A spreadsheet quotes its cells, and is left to the reader of CSV.
      return table.header().contains("JobID")
          && JobsCsvFormat.describesJobs(columns)
          && !table.file().headText().contains(table.delimiter() + '"');
    }
    return (columns.has(JobColumn.STATE) || JobsCsvFormat.describesJobs(columns))
        && (!table.delimiter().equals(Delimited.BLANKS) || fillsTheFile(table));
  }

  /** A job's own output may open with what squeue says of it. */
  private static boolean fillsTheFile(SlurmTable table) {
    List<String> below =
        table
            .file()
            .headText()
            .lines()
            .skip(table.headerLine() + 1)
            .filter(line -> !line.isBlank())
            .toList();
    return 2 * below.stream().filter(ID_OR_STATE.asPredicate()).count() >= below.size();
  }

  private void read(InputFile file, RowSink sink) {
    SlurmTable table = SlurmTable.find(file).orElseThrow(() -> new WeftException(noHeader(file)));
    table.assumption().ifPresent(sink::warn);
    NamedColumns<JobColumn> columns = table.columns();
    Rows rows = visitor -> table.read(new RowReading(file), visitor);
    Dates dates = columns.dates(file, rows, JobTable.DATED, hints.dates(), sink::warn);
    JobWriter.write(
        file,
        (reading, records) ->
            table.read(reading, new JobTable(columns, dates, true, reading, records)::add),
        apps,
        sink);
  }

  private static String noHeader(InputFile file) {
    return file.name()
        + " has no header of sacct's, and not XDMoD's columns; run sacct -P without --noheader,"
        + " or add a first line such as JobID|User|JobName|Start|End|State|NodeList";
  }
}
