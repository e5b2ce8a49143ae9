package weft.source.imb;

import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import weft.source.BenchmarkRows;
import weft.table.Api;
import weft.table.ProfileRow;

/** Reads the tables. A row's bytes are those of all processes together, for one repetition. */
final class Tables {
  private static final Pattern BENCHMARK = Pattern.compile("#\\s*Benchmarking\\s+(\\S+).*");
  private static final Pattern PROCESSES = Pattern.compile("#\\s*#processes\\s*=\\s*(\\d{1,9})");
  private static final Pattern MODE = Pattern.compile("#\\s*MODE:\\s*(\\S+)");
  private static final Pattern BLANKS = Pattern.compile("\\s+");
  private static final Pattern ROW_START = Pattern.compile("\\d+(\\s+\\d.*|\\s+time-out.*)?");

  /** The mean over ranks: of parallel, serial and non-blocking benchmarks. */
  private static final List<String> TIMES = List.of("t_avg[usec]", "t[usec]", "t_ovrl[usec]");

  private static final double MAX_NUMBER = 1e12;

  private final BenchmarkRows rows;
  private String benchmark = "";
  private String mode = "";
  private int processes;
  private List<String> columns = List.of();
  private boolean finished;

  Tables(BenchmarkRows rows) {
    this.rows = rows;
  }

  void read(String text) {
    Iterator<String> lines = text.lines().iterator();
    for (long number = 1; lines.hasNext(); number++) {
      read(lines.next().strip(), number);
    }
    if (!finished && !benchmark.isEmpty()) {
      rows.warn("IMB-IO did not finish, or its output is cut off; later results are missing");
    }
  }

  private void read(String line, long number) {
    Matcher matcher = BENCHMARK.matcher(line);
    if (matcher.matches()) {
      benchmark = matcher.group(1);
      mode = "";
      processes = 0;
      columns = List.of();
      finished = false;
    } else if (matcher.usePattern(PROCESSES).matches()) {
      processes = Integer.parseInt(matcher.group(1));
    } else if (matcher.usePattern(MODE).matches()) {
      mode = matcher.group(1).toLowerCase(Locale.ROOT);
    } else if (line.contains("#repetitions")) {
      columns = cells(line);
    } else if (line.contains("entering MPI_Finalize")) {
      columns = List.of();
      finished = true;
    } else if (!columns.isEmpty() && ROW_START.matcher(line).matches()) {
      addRow(cells(line), "line " + number);
    }
  }

  private void addRow(List<String> cells, String place) {
    double repetitions = number(cells, "#repetitions");
    double seconds =
        TIMES.stream().filter(columns::contains).findFirst().map(c -> number(cells, c)).orElse(-1.0)
            / 1e6;
    double bytes = columns.contains("#bytes") ? number(cells, "#bytes") : 0;
    if (cells.size() != columns.size() || !(repetitions >= 1 && seconds >= 0 && bytes >= 0)) {
      rows.skip(place, "it does not have a number in each column");
    } else if (processes < 1 || processes > BenchmarkRows.MAX_RANKS) {
      rows.skip(place, "the number of processes is missing or impossible");
    } else {
      write((long) repetitions, seconds, (long) bytes, number(cells, "Mbytes/sec") * 1e6);
    }
  }

  private void write(long repetitions, double seconds, long bytes, double bandwidth) {
    boolean sized = columns.contains("#bytes");
    String size = sized ? BenchmarkRows.sizeLabel(bytes) : "";
    String test = (mode + " " + size).strip();
    String callpath = benchmark + (test.isEmpty() ? "" : "->" + test);
    rows.measure(processes, callpath, "time", seconds);
    if (bytes > 0 && bandwidth >= 0) {
      rows.measure(processes, callpath, "bandwidth", bandwidth);
    }
    long calls = repetitions * processes;
    rows.add(
        new ProfileRow(
            null,
            null,
            null,
            Api.MPIIO.label(),
            benchmark,
            ("p=" + processes + " " + test).strip(),
            null,
            calls,
            Math.round(seconds * 1e9 * (double) calls),
            null,
            null,
            sized ? Math.round((double) bytes * (double) repetitions) : null,
            false,
            false));
  }

  /** NaN where there is no plausible number. */
  private double number(List<String> cells, String column) {
    int index = columns.indexOf(column);
    double value =
        index >= 0 && index < cells.size()
            ? NumberUtils.toDouble(cells.get(index), Double.NaN)
            : Double.NaN;
    return value < MAX_NUMBER ? value : Double.NaN;
  }

  private static List<String> cells(String line) {
    return BLANKS.splitAsStream(line).limit(64).toList();
  }
}
