package weft.report;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.LongStream;
import weft.table.TimeRange;

/** Dates, for pages that cover more than one job's time. */
final class Calendar {
  /** Times before this count from the start of a simulation, not from the epoch. */
  private static final Instant FIRST_REAL_DATE = Instant.parse("1980-01-01T00:00:00Z");

  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final long NS_PER_S = 1_000_000_000L;
  private static final long DAY_S = 86_400;
  private static final Duration LONGEST_IN_SECONDS = Duration.ofDays(2);

  private Calendar() {}

  static boolean isDate(long timeNs) {
    return Instant.EPOCH.plusNanos(timeNs).isAfter(FIRST_REAL_DATE);
  }

  static boolean suits(TimeRange span, boolean ofLogs) {
    return isDate(span.startNs()) && (ofLogs || span.durationNs() > LONGEST_IN_SECONDS.toNanos());
  }

  static String minute(long timeNs) {
    return MINUTE.format(Instant.EPOCH.plusNanos(timeNs));
  }

  /** Bins whose edges are round times of day. The last holds the span's last moment. */
  static TimeBins bins(TimeRange span) {
    LongStream withinADay =
        LongStream.of(1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 10_800, 21_600, 43_200);
    return LongStream.concat(withinADay, LongStream.iterate(DAY_S, width -> width + DAY_S))
        .mapToObj(seconds -> bins(span, seconds * NS_PER_S))
        .filter(bins -> (bins.endNs() - bins.startNs()) / bins.widthNs() <= TimeBins.MAX_COUNT)
        .findFirst()
        .orElseThrow();
  }

  private static TimeBins bins(TimeRange span, long widthNs) {
    long startNs = span.startNs() - span.startNs() % Math.min(widthNs, DAY_S * NS_PER_S);
    long count = (span.endNs() - startNs) / widthNs + 1;
    return new TimeBins(startNs, startNs + count * widthNs, widthNs);
  }
}
