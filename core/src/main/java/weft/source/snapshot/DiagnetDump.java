package weft.source.snapshot;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the bit error rates in {@code ibdiagnet2.net_dump_ext}: a line for each port. */
final class DiagnetDump {
  static final Pattern SIGN = Pattern.compile("(?m)^\\h*+Ty\\h*:.*GUID.*Symbol BER");

  // A node's description, which comes last, may hold colons too.
  private static final Pattern SEPARATOR = Pattern.compile("(?:(?<!\\s)\\s++)?:\\s*+");

  private final Readings readings;
  private List<String> columns = List.of();

  private DiagnetDump(Readings readings) {
    this.readings = readings;
  }

  static void read(Readings readings) {
    readings.forEachLine(new DiagnetDump(readings)::take);
  }

  private boolean take(String line) {
    if (SIGN.matcher(line).lookingAt()) {
      columns = SEPARATOR.splitAsStream(line).map(PortCounter::plain).toList();
    } else if (!columns.isEmpty() && !line.startsWith("#") && line.contains(":")) {
      List<String> cells = List.of(SEPARATOR.split(line, columns.size()));
      if (cells.size() < columns.size()) {
        return false;
      }
      UnaryOperator<String> cell =
          name -> columns.contains(name) ? cells.get(columns.indexOf(name)) : "";
      String guid = Socket.guid(cell.apply("guid"));
      String name = StringUtils.strip(cell.apply("nodedesc"), "\"");
      BitErrorRates rates = new BitErrorRates(guid);
      rates.take("", cell);
      rates.report(Socket.of(guid, Integer.valueOf(cell.apply("ib")), name), readings);
    }
    return true;
  }
}
