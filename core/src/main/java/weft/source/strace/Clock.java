package weft.source.strace;

import static weft.source.strace.Cursor.ABSENT;

/** Turns a file's time stamps into points in time. Those without a date count from day 0. */
final class Clock {
  static final long DAY_NS = 86_400 * Cursor.NS_PER_S;

  /** Far enough from overflow for any duration to be added. */
  private static final long LATEST_NS = Long.MAX_VALUE / 2;

  private Line.Stamp kind = Line.Stamp.NONE;
  private long midnightNs;
  private long nowNs = ABSENT;

  /** If the file has times of day, its first is on the day that begins at {@code midnightNs}. */
  Clock(long midnightNs) {
    this.midnightNs = midnightNs;
  }

  Line.Stamp kind() {
    return kind;
  }

  /** Whether an earlier line had a time, and this one has none. */
  boolean misses(Line line) {
    return kind != Line.Stamp.NONE && line.stamp == Line.Stamp.NONE;
  }

  /** A stamp of another kind than the first is damaged, and leaves the time as it was. */
  long advance(Line line) {
    if (kind == Line.Stamp.NONE) {
      kind = line.stamp;
    }
    if (line.stamp == kind) {
      nowNs =
          switch (kind) {
            case NONE -> ABSENT;
            case DATE -> line.timeNs;
            case SINCE_LAST_LINE -> Math.min(Math.max(nowNs, 0) + line.timeNs, LATEST_NS);
            case TIME_OF_DAY -> onItsDay(line.timeNs);
          };
    }
    return nowNs;
  }

  /** Lines may be a little out of order, also around midnight. */
  private long onItsDay(long timeNs) {
    long stepNs = nowNs == ABSENT ? 0 : midnightNs + timeNs - nowNs;
    if (stepNs < -DAY_NS / 2 && midnightNs < LATEST_NS) {
      midnightNs += DAY_NS;
    } else if (stepNs > DAY_NS - DAY_NS / 24 && midnightNs > 0) {
      midnightNs -= DAY_NS;
    }
    return midnightNs + timeNs;
  }
}
