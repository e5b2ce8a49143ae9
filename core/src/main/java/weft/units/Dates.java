package weft.units;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.zone.ZoneOffsetTransition;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times as people, Slurm and spreadsheets write them, into nanoseconds since the
 * Unix epoch. Immutable; ISO 8601 and epoch numbers take no regular expression.
 *
 * <p>A local time that a clock change skips is read by the clock before the change. One that it
 * repeats is the first of the two, unless {@link #nanosNear} says otherwise.
 *
 * <p>What cannot be read throws an {@link IllegalArgumentException} with a message for the user: an
 * {@link AmbiguousException} if it is a date, but could be another.
 */
public final class Dates {
  static final long NS_PER_S = 1_000_000_000L;

  private static final int MAX_CHARS = 64;

  /** How {@code 01/02/2025} is read. */
  public enum Order {
    DAY_FIRST,
    MONTH_FIRST
  }

  /** The text stands for more than one moment. */
  public static final class AmbiguousException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    AmbiguousException(String message) {
      super(message);
    }
  }

  private final ZoneId zone;
  private final @Nullable Order order;
  private final NumericDates numbers;

  private Dates(ZoneId zone, @Nullable Order order, NumericDates numbers) {
    this.zone = zone;
    this.order = order;
    this.numbers = numbers;
  }

  /** For times that name no zone; null stands for UTC. */
  public static Dates in(@Nullable ZoneId zone) {
    return new Dates(Objects.requireNonNullElse(zone, ZoneOffset.UTC), null, NumericDates.EPOCH);
  }

  /** Null leaves the order open: only dates such as {@code 17/06/2025} can then be read. */
  public Dates with(@Nullable Order order) {
    return new Dates(zone, order, numbers);
  }

  /** For a column whose heading says so. */
  public Dates inUtc() {
    return new Dates(ZoneOffset.UTC, order, numbers);
  }

  /** Whether the text is a date in either order. Numbers count from 1973 on. */
  public static boolean looksLike(String text) {
    try {
      in(null).nanos(text);
      return true;
    } catch (IllegalArgumentException e) {
      return e instanceof AmbiguousException;
    }
  }

  /** ISO 8601 in UTC, with a fraction only if there is one. */
  public static String iso(long timeNs) {
    return Instant.ofEpochSecond(0, timeNs).toString();
  }

  public long nanos(String text) {
    return nanosNear(text, Long.MIN_VALUE);
  }

  /**
   * In the hour that a clock change repeats, the reading that is nearer to {@code nearNs}: the time
   * of a log's previous line, or a job's start plus its duration.
   */
  public long nanosNear(String text, long nearNs) {
    String date = text.strip();
    try {
      WrittenDate written = date.length() > MAX_CHARS ? null : written(date);
      if (written != null) {
        return place(written.local(), Objects.requireNonNullElse(written.zone(), zone), nearNs);
      }
    } catch (DateTimeException | ArithmeticException e) {
      throw new IllegalArgumentException(
          "'" + date + "' is no day and time of the calendar, or is after 2261", e);
    }
    throw new IllegalArgumentException(
        "'%s' is not a date such as 2025-06-17 14:00:00"
            .formatted(StringUtils.abbreviate(date, MAX_CHARS)));
  }

  /** The same, for a time that the caller has taken apart. */
  public long nanosNear(LocalDateTime local, long nearNs) {
    return place(local, zone, nearNs);
  }

  public Instant instant(String text) {
    return Instant.ofEpochSecond(0, nanos(text));
  }

  private @Nullable WrittenDate written(String date) {
    WrittenDate written = IsoDates.read(date);
    if (written == null) {
      written = numbers.read(date);
    }
    return written != null ? written : SpelledDates.read(date, order, zone);
  }

  private static long place(LocalDateTime local, ZoneId zone, long nearNs) {
    if (zone instanceof ZoneOffset offset) {
      return nanosAt(local, offset);
    }
    ZoneOffsetTransition change = zone.getRules().getTransition(local);
    if (change == null) {
      return nanosAt(local, zone.getRules().getOffset(local));
    }
    long first = nanosAt(local, change.getOffsetBefore());
    long second = nanosAt(local, change.getOffsetAfter());
    return change.isOverlap() && nearNs > first + (second - first) / 2 ? second : first;
  }

  private static long nanosAt(LocalDateTime local, ZoneOffset offset) {
    return Math.addExact(
        Math.multiplyExact(local.toEpochSecond(offset), NS_PER_S),
        local.get(ChronoField.NANO_OF_SECOND));
  }

  /** For the cells of one table's columns of dates, which settle what a lone cell leaves open. */
  public Survey survey() {
    return new Survey();
  }

  /** Learns from a table's dates whether the day comes first, and what its numbers count. */
  public final class Survey {
    private long dayFirst;
    private long monthFirst;
    private long slashed;
    private long serials;
    private long otherNumbers;

    private Survey() {}

    public void add(String cell) {
      if (cell.length() > MAX_CHARS || IsoDates.opensWithYear(cell)) {
        return;
      }
      if (NumericDates.isNumber(cell)) {
        boolean serial = NumericDates.isSerial(cell);
        serials += serial ? 1 : 0;
        otherNumbers += serial ? 0 : 1;
      } else if (SpelledDates.hasYearLast(cell)) {
        Order shown = SpelledDates.orderShownBy(cell);
        slashed++;
        dayFirst += shown == Order.DAY_FIRST ? 1 : 0;
        monthFirst += shown == Order.MONTH_FIRST ? 1 : 0;
      }
    }

    /** Whether further cells could change what the earlier ones mean. */
    public boolean isOpen() {
      return (order == null && slashed > 0 && dayFirst + monthFirst == 0) || countsDays();
    }

    /** Whether the numbers are taken for a spreadsheet's days since 1900, and not for seconds. */
    public boolean countsDays() {
      return serials > 0 && otherNumbers == 0;
    }

    /** An order that was given stands. Cells that contradict each other settle nothing. */
    public Dates settled() {
      Order found = order;
      if (found == null && (dayFirst == 0) != (monthFirst == 0)) {
        found = dayFirst > 0 ? Order.DAY_FIRST : Order.MONTH_FIRST;
      }
      return new Dates(zone, found, countsDays() ? NumericDates.SERIAL : NumericDates.ANY_EPOCH);
    }
  }
}
