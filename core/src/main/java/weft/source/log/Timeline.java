package weft.source.log;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.source.LogHints;

/** Dates the lines of one log, in their order, and keeps what it had to assume. */
final class Timeline {
  static final long UNKNOWN = Long.MIN_VALUE;

  private static final long NS = 1_000_000_000;
  private static final int LAST_YEAR = 2200;
  private static final long LAST_SECOND = Long.MAX_VALUE / NS - Stamp.DAY_SECONDS;

  private final LogFile file;
  private final Years years;
  private final LogHints hints;
  private final WallClock wallClock;
  private final Stamp stamp = new Stamp();
  private final Set<String> assumptions = new LinkedHashSet<>();
  private final Memo<Long> bootsNs = new Memo<>(this::bootNs);
  private @Nullable Days days;
  private Years.@Nullable Start start;
  private int place;
  private int date = -1;
  private long midnight;
  private long savedNs = UNKNOWN;
  private long lastLineNs = UNKNOWN;

  Timeline(LogFile file, Years years, LogHints hints) {
    this.file = file;
    this.years = years;
    this.hints = hints;
    wallClock = new WallClock(Objects.requireNonNullElse(hints.zone(), ZoneOffset.UTC));
  }

  /** For an event whose line is not dated. */
  long inferred(Line line) {
    if (line.has(Field.UPTIME)) {
      return bootsNs.orOfEmpty(line, Field.NODE) + Survey.uptimeNs(line);
    }
    if (savedNs == UNKNOWN) {
      savedNs = saved("some lines have no time, so their events are");
    }
    return savedNs;
  }

  /** Why the last line got no time. */
  String wayOut() {
    return stamp.month == 2 && stamp.day == 29
        ? "that year has no 29 February, so check --year"
        : "a file of patterns can give its time_format";
  }

  Set<String> assumptions() {
    if (start != null) {
      years.assumption(start).ifPresent(assumptions::add);
    }
    return assumptions;
  }

  /** For every dated line: all of them show where the year turns and the clock is set back. */
  long written(Line line, @Nullable TimeFormat format) {
    if (!stamp.read(line, format)) {
      return UNKNOWN;
    }
    int year = stamp.year == Stamp.NONE ? year() : stamp.year;
    int packed = (year * 16 + stamp.month) * 32 + stamp.day;
    if (packed != date) {
      if (year < 1970
          || year > LAST_YEAR
          || !YearMonth.of(year, stamp.month).isValidDay(stamp.day)) {
        return UNKNOWN;
      }
      date = packed;
      midnight = LocalDate.of(year, stamp.month, stamp.day).toEpochDay() * Stamp.DAY_SECONDS;
    }
    long local = midnight + stamp.second;
    if (local > LAST_SECOND) {
      return UNKNOWN;
    }
    boolean zoned = stamp.offsetSeconds != Stamp.NONE;
    return (zoned ? local - stamp.offsetSeconds : wallClock.utc(local)) * NS + stamp.nano;
  }

  private int year() {
    if (days == null || start == null) {
      days = file.days().orElse(null);
      if (days == null) {
        return Stamp.NONE;
      }
      start = years.of(file);
      place = days.first();
    }
    place = days.after(place, Days.number(stamp.month, stamp.day));
    return start.year() + Days.yearOf(place);
  }

  private long bootNs(String host) {
    Survey survey = file.survey();
    return survey.bootNs(host).orElseGet(() -> lastLineNs() - survey.lastUptimeNs(host));
  }

  private long lastLineNs() {
    if (lastLineNs == UNKNOWN) {
      lastLineNs = saved("its times count from an unknown boot, so the last line is");
    }
    return lastLineNs;
  }

  private long saved(String what) {
    Instant at = hints.at() != null ? hints.at() : file.modified().truncatedTo(ChronoUnit.SECONDS);
    assumptions.add(
        "%s: %s dated %s, by %s, which may be far too late; 'journalctl -k' and 'dmesg -T' give dates"
            .formatted(
                file.input().name(),
                what,
                at,
                hints.at() != null ? "--at" : "the file's modification time (--at sets it)"));
    return at.getEpochSecond() * NS;
  }
}
