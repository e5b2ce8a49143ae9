package weft.source.jobs;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.units.Dates;

/** When a job was submitted, started and ended; each is null if it is not known. */
record JobTimes(@Nullable Long submitNs, @Nullable Long startNs, @Nullable Long endNs) {
  static final long NS_PER_S = 1_000_000_000L;

  /** Seconds, or {@code [[days-]hours:]minutes:seconds}. */
  static final Pattern DURATION =
      Pattern.compile("(?:(?:(?:(\\d{1,4})-)?(\\d{1,5}):)?(\\d\\d?):)?(\\d{1,9})(?:\\.\\d+)?");

  /**
   * In the hour that a clock change repeats, takes the readings that keep the three in order and
   * best fit the job's duration.
   */
  static JobTimes of(
      Dates dates,
      @Nullable String submit,
      @Nullable String start,
      @Nullable String end,
      @Nullable String elapsed) {
    Long submitNs = submit == null ? null : dates.nanos(submit);
    if (start == null) {
      return new JobTimes(submitNs, null, end == null ? null : notBefore(dates, end, submitNs));
    }
    long startNs = notBefore(dates, start, submitNs);
    if (end == null) {
      return new JobTimes(submitNs, startNs, null);
    }
    long endNs = notBefore(dates, end, startNs);
    boolean repeated = latest(dates, start) != startNs || latest(dates, end) != endNs;
    Long elapsedNs = repeated ? durationNs(elapsed) : null;
    if (elapsedNs != null) {
      endNs = dates.nanosNear(end, startNs + elapsedNs);
      startNs = Math.max(startNs, dates.nanosNear(start, endNs - elapsedNs));
    }
    return new JobTimes(submitNs, startNs, endNs);
  }

  /** Null if the text is none. */
  static @Nullable Long durationNs(@Nullable String text) {
    Matcher parts = DURATION.matcher(text == null ? "" : text);
    if (!parts.matches()) {
      return null;
    }
    long hours = 24 * number(parts.group(1)) + number(parts.group(2));
    return ((60 * hours + number(parts.group(3))) * 60 + number(parts.group(4))) * NS_PER_S;
  }

  private static long notBefore(Dates dates, String text, @Nullable Long floorNs) {
    long first = dates.nanos(text);
    return floorNs == null || first >= floorNs ? first : latest(dates, text);
  }

  private static long latest(Dates dates, String text) {
    return dates.nanosNear(text, Long.MAX_VALUE);
  }

  private static long number(@Nullable String digits) {
    return digits == null ? 0 : Long.parseLong(digits);
  }
}
