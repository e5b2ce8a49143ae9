package weft.source.snapshot;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code ibdiagnet2.pm}: a line for each port, and below it one for each counter. */
final class DiagnetCounters {
  static final Pattern SIGN =
      Pattern.compile(
          "(?mi)^\\h*+Port=\\d+ Lid=\\w+ GUID=\\w+ .*Port Name=.*\\s+(-+\\s+)?\\w+\\h*=");

  private static final Pattern PORT =
      Pattern.compile("(?i)Port=(\\d{1,3})\\s+Lid=\\w+\\s+GUID=(\\w+)\\s.*?Port Name=(.*)");

  /** The tool writes "cn01 mlx5_0" as cn01/mlx5_0/P1, and "leaf01" as leaf01/U1/P5. */
  private static final Pattern NAME_ENDING = Pattern.compile("(/U\\d+)?/P[\\d/]+$");

  private final Readings readings;
  private final Map<String, Optional<PortCounter>> counters = new HashMap<>();
  private @Nullable Socket socket;

  private DiagnetCounters(Readings readings) {
    this.readings = readings;
  }

  static void read(Readings readings) {
    readings.forEachLine(new DiagnetCounters(readings)::take);
  }

  private boolean take(String line) {
    if (line.regionMatches(true, 0, "Port=", 0, 5)) {
      socket = null;
      Matcher port = PORT.matcher(line);
      if (port.matches()) {
        String name = NAME_ENDING.matcher(port.group(3)).replaceFirst("").replace('/', ' ');
        socket = Socket.of(Socket.guid(port.group(2)), Integer.valueOf(port.group(1)), name);
      }
      return socket != null;
    }
    int sign = line.indexOf('=');
    Optional<PortCounter> counter =
        sign < 0
            ? Optional.empty()
            : counters.computeIfAbsent(line.substring(0, sign), PortCounter::named);
    if (counter.isEmpty() || counter.get().isDetail()) {
      return true;
    }
    long value = Readings.value(line.substring(sign + 1).strip());
    if (socket != null && value >= 0) {
      readings.add(socket, counter.get(), value);
    }
    return socket != null;
  }
}
