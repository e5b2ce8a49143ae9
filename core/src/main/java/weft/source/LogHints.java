package weft.source;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.units.Dates;

/**
 * What logs leave out, as the user gave it.
 *
 * @param zone of times that name none; null if the user gave none, and UTC is taken
 * @param year of the first line of a log whose dates have none
 * @param at when the counter snapshots were taken
 * @param patterns files of line patterns
 * @param apps a file of rules that map job names to applications
 * @param dateOrder of dates such as 01/02/2025
 */
public record LogHints(
    @Nullable ZoneId zone,
    @Nullable Integer year,
    @Nullable Instant at,
    List<Path> patterns,
    @Nullable Path apps,
    Dates.@Nullable Order dateOrder) {
  public static final LogHints NONE = new LogHints(null, null, null, List.of(), null);

  public LogHints(
      @Nullable ZoneId zone,
      @Nullable Integer year,
      @Nullable Instant at,
      List<Path> patterns,
      @Nullable Path apps) {
    this(zone, year, at, patterns, apps, null);
  }

  /** Reads dates in this zone and order. */
  public Dates dates() {
    return Dates.in(zone).with(dateOrder);
  }
}
