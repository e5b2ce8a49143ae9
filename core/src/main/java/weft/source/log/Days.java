package weft.source.log;

import it.unimi.dsi.fastutil.ints.IntList;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.OptionalInt;

/**
 * Lays the days of a log without years on one line. A place on that line is the day's number in a
 * year of 366 days, plus 366 for each new year since the log's first line.
 */
final class Days {
  static final int YEAR = 366;

  private static final int LEAP_YEAR = 2000;
  private static final int LEAP_DAY = 59;
  private static final int MONTH = 31;
  private static final int[] BEFORE_MONTH = {0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335};

  private final int firstDay;

  /** How far a line may lie behind the one above it, across a new year. */
  private final int straggle;

  /** Where a log in no order begins; negative for one that is mostly in order. */
  private final int opening;

  private int earliest = Integer.MAX_VALUE;
  private int latest = Integer.MIN_VALUE;
  private OptionalInt leapDay = OptionalInt.empty();

  /** From the days in the order of their lines; at least one. */
  Days(IntList days) {
    firstDay = days.getInt(0);
    // A log with lines on many days is unlikely to be silent for eight months.
    straggle = days.size() > MONTH ? 4 * MONTH : MONTH;
    opening = isShuffled(days) ? opening(days) : -1;
    int place = firstDay;
    for (int i = 0; i < days.size(); i++) {
      place = after(place, days.getInt(i));
      earliest = Math.min(earliest, place);
      latest = Math.max(latest, place);
      leapDay = days.getInt(i) == LEAP_DAY ? OptionalInt.of(place) : leapDay;
    }
  }

  static int number(int month, int day) {
    return BEFORE_MONTH[month - 1] + day - 1;
  }

  /** The place of a date on a line that begins with the year 0. */
  static int place(LocalDate date) {
    return date.getYear() * YEAR + date.withYear(LEAP_YEAR).getDayOfYear() - 1;
  }

  static int yearOf(int place) {
    return Math.floorDiv(place, YEAR);
  }

  /** The place of a day whose line follows one at {@code previous}. */
  int after(int previous, int day) {
    if (opening >= 0) {
      return day + (day < opening ? YEAR : 0) - (firstDay < opening ? YEAR : 0);
    }
    int step = day - Math.floorMod(previous, YEAR);
    return previous + step + (step < -YEAR / 2 ? YEAR : step >= YEAR - straggle ? -YEAR : 0);
  }

  int first() {
    return firstDay;
  }

  int earliest() {
    return earliest;
  }

  int latest() {
    return latest;
  }

  /** The place of a 29 February, if the log has one. */
  OptionalInt leapDay() {
    return leapDay;
  }

  private static boolean isShuffled(IntList days) {
    int leapsBack = 0;
    for (int i = 1; i < days.size(); i++) {
      int back = Math.floorMod(days.getInt(i - 1) - days.getInt(i), YEAR);
      leapsBack += back > MONTH && back < YEAR / 2 && days.getInt(i) < days.getInt(i - 1) ? 1 : 0;
    }
    return leapsBack > days.size() / 20;
  }

  /** The day after a silence of four months, or else 1 January. */
  private static int opening(IntList days) {
    BitSet seen = new BitSet();
    days.forEach((int day) -> seen.set(day));
    int opening = 0;
    int previous = seen.nextSetBit(0);
    int longest = Math.max(4 * MONTH, previous + YEAR - seen.length());
    for (int day = previous; day >= 0; previous = day, day = seen.nextSetBit(day + 1)) {
      if (day - previous > longest) {
        longest = day - previous;
        opening = day;
      }
    }
    return opening;
  }
}
