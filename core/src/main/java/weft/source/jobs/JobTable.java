package weft.source.jobs;

import static weft.source.StudyReading.quote;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weft.hosts.HostList;
import weft.source.RowReading;
import weft.source.csv.NamedColumns;
import weft.source.csv.Sheet;
import weft.source.csv.Sheet.Row;
import weft.table.JobRow;
import weft.units.Dates;

/**
 * One pass over the rows of a table of jobs, whether Slurm printed it or a spreadsheet saved it.
 */
final class JobTable {
  static final List<JobColumn> DATED = List.of(JobColumn.SUBMIT, JobColumn.START, JobColumn.END);

  private static final int MAX_LISTED_TASKS = 1_000_000;

  /** Slurm shortens 2048 to {@code 2K}, and a queued job may ask for {@code 2-4}. */
  private static final Pattern SLURM_COUNT = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?)(?:(K)|-\\d+)");

  /** Slurm's words for none, and the reason that squeue shows in their place. */
  private static final Pattern NO_HOSTS = Pattern.compile("(?is)none assig.*|\\(.*");

  private static final Pattern SLOTS = Pattern.compile("/[-\\d,*]*\\d\\+?");

  private final NamedColumns<JobColumn> columns;
  private final Dates dates;
  private final boolean bySlurm;
  private final RowReading reading;
  private final Consumer<JobRecord> records;
  private final double secondsPerUnit;
  private @Nullable String jobAbove;
  private int listedTasks;

  JobTable(
      NamedColumns<JobColumn> columns,
      Dates dates,
      boolean bySlurm,
      RowReading reading,
      Consumer<JobRecord> records) {
    this.columns = columns;
    this.dates = dates;
    this.bySlurm = bySlurm;
    this.reading = reading;
    this.records = records;
    secondsPerUnit = columns.secondsPerUnit(JobColumn.ELAPSED);
  }

  /** Always true, as a visitor that wants all rows answers. */
  boolean add(Row row) {
    if (Sheet.isComment(row) || columns.isHeader(row)) {
      return true;
    }
    String id = columns.value(row, JobColumn.ID);
    if (id == null || row.filled() == 1) {
      reading.skip(row.line(), id == null ? "it has no job id" : quote(id) + " is no job's record");
    } else if (!JobIds.isStep(id, jobAbove, bySlurm)) {
      jobAbove = id;
      addJob(row, bySlurm ? id : asWritten(row, id));
    } else if (jobAbove == null) {
      reading.skip(row.line(), quote(id) + " is a step, and its job is not above it");
    }
    return true;
  }

  private String asWritten(Row row, String id) {
    try {
      return JobIds.beforeSpreadsheet(id);
    } catch (IllegalArgumentException e) {
      throw reading.failure(row.line(), e.getMessage());
    }
  }

  private void addJob(Row row, String id) {
    String word = columns.text(row, JobColumn.STATE);
    String state = word == null ? null : States.of(word);
    JobTimes times;
    try {
      times = times(row, state);
    } catch (Dates.AmbiguousException e) {
      throw reading.failure(row.line(), e.getMessage());
    } catch (IllegalArgumentException e) {
      reading.skip(row.line(), e.getMessage());
      return;
    }
    String hosts = States.PENDING.equals(state) ? "" : hosts(row);
    String app = columns.text(row, JobColumn.APP);
    Integer nodes = nodes(row);
    // Tasks that waited get records of their own when they run, which must replace these.
    boolean waited = hosts.isEmpty() && Objects.equals(times.startNs(), startIfNeverRun(times));
    List<String> tasks = waited && listedTasks < MAX_LISTED_TASKS ? JobIds.tasks(id) : List.of(id);
    listedTasks += tasks.size() - 1;
    for (String task : tasks) {
      JobRow job =
          new JobRow(
              task,
              columns.text(row, JobColumn.USER),
              app != null ? app : columns.text(row, JobColumn.NAME),
              times.submitNs(),
              times.startNs(),
              times.endNs(),
              state,
              nodes);
      String cluster = columns.text(row, JobColumn.CLUSTER);
      records.accept(new JobRecord(row.line(), job, cluster, () -> HostList.expand(hosts)));
    }
  }

  /** Older versions of Slurm give a job that was cancelled in the queue its end as its start. */
  private static @Nullable Long startIfNeverRun(JobTimes times) {
    return times.startNs() == null ? null : times.endNs();
  }

  /** For what lies ahead, squeue prints its forecast. */
  private JobTimes times(Row row, @Nullable String state) {
    boolean queued = States.PENDING.equals(state);
    boolean unfinished = queued || (state != null && States.isOnHosts(state));
    String elapsed = elapsed(row);
    JobTimes times =
        JobTimes.of(
            dates,
            columns.value(row, JobColumn.SUBMIT),
            queued ? null : columns.value(row, JobColumn.START),
            unfinished ? null : columns.value(row, JobColumn.END),
            elapsed);
    Long startNs = times.startNs();
    Long endNs = times.endNs();
    if (startNs != null && endNs != null && endNs < startNs) {
      reading.note("found a job that ends before it starts in %s", row.line(), "check its dates");
    }
    boolean lacksEnd =
        startNs != null && endNs == null && (state != null || !columns.has(JobColumn.END));
    boolean lacksStart = endNs != null && !columns.has(JobColumn.START);
    if (unfinished || elapsed == null || !(lacksEnd || lacksStart)) {
      return times;
    }
    Long elapsedNs = JobTimes.durationNs(elapsed);
    if (elapsedNs == null) {
      reading.note(
          "left out the duration of %s", row.line(), quote(elapsed) + " is not 5400 or 01:30:00");
      return times;
    }
    long fromNs = startNs != null ? startNs : Objects.requireNonNull(endNs) - elapsedNs;
    return new JobTimes(times.submitNs(), fromNs, fromNs + elapsedNs);
  }

  /** As a clock shows it, or in seconds. */
  private @Nullable String elapsed(Row row) {
    String cell = columns.value(row, JobColumn.ELAPSED);
    if (cell == null
        || cell.contains(":")
        || (secondsPerUnit == 1 && StringUtils.isNumeric(cell))) {
      return cell;
    }
    double amount = NamedColumns.amount(cell);
    return amount >= 0 ? String.valueOf(Math.round(amount * secondsPerUnit)) : cell;
  }

  private @Nullable Integer nodes(Row row) {
    String cell = columns.value(row, JobColumn.NODES);
    if (cell == null || namesHosts(cell)) {
      return null;
    }
    long count = NamedColumns.count(cell);
    if (count >= 0 && count <= Integer.MAX_VALUE) {
      return (int) count;
    }
    Matcher slurm = SLURM_COUNT.matcher(cell);
    if (!slurm.matches()) {
      reading.note("left out the nodes of %s", row.line(), quote(cell) + " is not a count");
      return null;
    }
    // A shortened count is rounded, and the host list is not.
    return slurm.group(2) != null && !hosts(row).isEmpty()
        ? null
        : (int)
            Math.round(Double.parseDouble(slurm.group(1)) * (slurm.group(2) == null ? 1 : 1024));
  }

  private boolean namesHosts(String nodes) {
    return !columns.has(JobColumn.HOSTS)
        && (Character.isLetter(nodes.charAt(0)) || nodes.startsWith("["));
  }

  /** As Slurm's host list, also from Python's {@code ['a', 'b']} and PBS's {@code a/0+b/0}. */
  private String hosts(Row row) {
    String cell =
        columns.value(row, columns.has(JobColumn.HOSTS) ? JobColumn.HOSTS : JobColumn.NODES);
    if (cell == null
        || (!columns.has(JobColumn.HOSTS) && !namesHosts(cell))
        || NO_HOSTS.matcher(cell).matches()) {
      return "";
    }
    if (cell.endsWith("+")) {
      reading.note("left out the hosts of %s", row.line(), "sacct cut the list short; give it -P");
      return "";
    }
    String list = cell.indexOf('/') < 0 ? cell : SLOTS.matcher(cell).replaceAll(",");
    return list.startsWith("['") || list.startsWith("[\"") || list.equals("[]")
        ? StringUtils.replaceChars(list, "[]'\"", "")
        : StringUtils.replaceChars(list, ";|+", ",,,");
  }
}
