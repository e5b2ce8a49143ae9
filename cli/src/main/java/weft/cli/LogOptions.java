package weft.cli;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;
import weft.source.LogHints;
import weft.units.Dates;

/** The options of every command that reads logs, counter snapshots or job accounting. */
final class LogOptions {
  private static final int FIRST_YEAR = 1970;
  private static final int LAST_YEAR = 2200;

  @Spec private CommandSpec spec;

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      order = 80,
      converter = Zone.class,
      description = "Of times that name none, such as Europe/Berlin or -05:00. Default: UTC.")
  private @Nullable ZoneId zone;

  @Option(
      names = "--year",
      paramLabel = "YEAR",
      order = 81,
      description = "Of the first line of a log whose dates have none.")
  private @Nullable Integer year;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      order = 82,
      description = "When counter snapshots were taken, such as '2025-06-17 14:00'.")
  private @Nullable String at;

  @Option(
      names = "--patterns",
      paramLabel = "FILE.toml",
      order = 83,
      description = {
        "Read other logs through line patterns. Each is three lines:",
        "[[pattern]]",
        "type = \"link-down\"",
        "regex = '^(?<time>\\S+) (?<node>\\S+) is down'",
        "More groups: port, peer, peer_port, count, severity, text."
      })
  private List<Path> patterns = new ArrayList<>();

  @Option(
      names = "--apps",
      paramLabel = "FILE.toml",
      order = 84,
      description = "Map job names to applications, by lines such as vasp = '^vasp|relax'.")
  private @Nullable Path apps;

  @Option(
      names = "--dates",
      paramLabel = "ORDER",
      order = 85,
      converter = Order.class,
      description = "day-first or month-first, for dates such as 01/02/2025.")
  private Dates.@Nullable Order dateOrder;

  LogHints hints() {
    if (year != null && (year < FIRST_YEAR || year > LAST_YEAR)) {
      throw new ParameterException(spec.commandLine(), "--year takes four digits, such as 2025");
    }
    return new LogHints(
        zone, year, at == null ? null : moment(at), List.copyOf(patterns), apps, dateOrder);
  }

  private Instant moment(String text) {
    try {
      return Dates.in(zone).with(dateOrder).instant(text);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), "--at: " + e.getMessage());
    }
  }

  static final class Order implements ITypeConverter<Dates.Order> {
    @Override
    public Dates.Order convert(String text) {
      return switch (text.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "")) {
        case "dayfirst", "dmy" -> Dates.Order.DAY_FIRST;
        case "monthfirst", "mdy" -> Dates.Order.MONTH_FIRST;
        default -> throw new TypeConversionException("give day-first or month-first");
      };
    }
  }

  static final class Zone implements ITypeConverter<ZoneId> {
    @Override
    public ZoneId convert(String text) {
      try {
        return ZoneId.of(
            ZoneId.getAvailableZoneIds().stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElse(text));
      } catch (DateTimeException e) {
        throw new TypeConversionException(
            "no time zone '" + text + "'; give one such as Europe/Berlin or -05:00");
      }
    }
  }
}
