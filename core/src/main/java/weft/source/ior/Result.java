package weft.source.ior;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import weft.source.BenchmarkRows;
import weft.table.ProfileRow;

/**
 * One phase of one iteration. Its times run from the first rank's start to the last rank's end, so
 * every rank is taken to have spent all of them.
 *
 * @param cells by the names of the text form's columns, in lower case
 */
record Result(Map<String, String> cells, Options options) {
  static final Set<String> ACCESSES = Set.of("write", "read");

  private static final double KIB = 1 << 10;
  private static final double MIB = 1 << 20;
  private static final double MAX_SECONDS = 1e7;
  private static final double MAX_BYTES = 0x1p56;

  /** Half of the last digit that IOR prints of a short time. */
  private static final double ROUNDING_S = 0.00005;

  /** Bandwidths and long times have three digits or more. */
  private static final double ROUNDING_SHARE = 0.02;

  void write(BenchmarkRows rows, String place) {
    String access = cells.getOrDefault("access", "").strip().toLowerCase(Locale.ROOT);
    if (!ACCESSES.contains(access)) {
      if (!access.equals("remove")) {
        rows.skip(place, "its access is neither read nor write");
      }
      return;
    }
    double tasks =
        cells.containsKey("numtasks") ? number("numtasks") : (double) options.tasks().orElse(0);
    if (!(tasks >= 1 && tasks <= BenchmarkRows.MAX_RANKS)) {
      rows.skip(place, "the number of tasks is missing or impossible");
    } else if (!(totalS() < MAX_SECONDS && bandwidth() * totalS() < MAX_BYTES)
        || !(size("block(kib)") > 0 && size("xfer(kib)") > 0)) {
      rows.skip(place, "a time, size or bandwidth is missing or impossible");
    } else {
      write(rows, access, (int) tasks);
    }
  }

  private void write(BenchmarkRows rows, String access, int tasks) {
    double passBytes = (double) tasks * (double) size("block(kib)");
    double timedBytes = bandwidth() * totalS();
    long segments = options.segments().orElse(Math.max(1, Math.round(timedBytes / passBytes)));
    String test = describe(segments);
    rows.measure(tasks, test + "->" + access, "time", totalS());
    rows.measure(tasks, test + "->" + access, "bandwidth", bandwidth());

    // A deadline (stonewalling) ends a phase before all that was planned has moved.
    double planned = passBytes * (double) segments;
    double rounding = ROUNDING_SHARE * planned + ROUNDING_S * bandwidth();
    long bytes = Math.round(Math.abs(planned - timedBytes) <= rounding ? planned : timedBytes);
    long calls = Math.round((double) bytes / (double) size("xfer(kib)"));
    rows.add(row(access, test, calls, tasks * totalS(), bytes, false));
    for (String step : List.of("open", "close")) {
      double seconds = number(step + "(s)");
      if (seconds < MAX_SECONDS) {
        rows.add(row(step, test, tasks, tasks * seconds, null, true));
      }
    }
  }

  private ProfileRow row(
      String name, String test, long calls, double seconds, @Nullable Long bytes, boolean nested) {
    String api = options.api().label();
    long timeNs = Math.round(seconds * 1e9);
    return new ProfileRow(
        null, null, null, api, name, test, null, calls, timeNs, null, null, bytes, nested, false);
  }

  /** Such as "mpiio shared block=8GiB xfer=4MiB". */
  private String describe(long segments) {
    List<String> words = new ArrayList<>(options.traits());
    words.add("block=" + BenchmarkRows.sizeLabel(size("block(kib)")));
    words.add("xfer=" + BenchmarkRows.sizeLabel(size("xfer(kib)")));
    if (segments > 1) {
      words.add("segments=" + segments);
    }
    return String.join(" ", words);
  }

  private double totalS() {
    return number("total(s)");
  }

  private double bandwidth() {
    return number("bw(mib/s)") * MIB;
  }

  private long size(String column) {
    return Math.round(number(column) * KIB);
  }

  /** NaN unless the cell holds a number that is not negative. */
  private double number(String column) {
    double value = NumberUtils.toDouble(cells.get(column), Double.NaN);
    return value >= 0 ? value : Double.NaN;
  }
}
