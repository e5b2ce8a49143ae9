package weft.source.snapshot;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weft.units.Human;

/** Reads ibqueryerrors, which lists only the counters that are not zero. */
final class QueryErrors {
  static final Pattern SIGN =
      Pattern.compile(
          "(?m)^\\h*+(Errors for (0x\\p{XDigit}+\\h+)?\"|GUID 0x\\p{XDigit}+ port (\\d+|ALL):"
              + "|## Summary: \\d+ nodes checked, \\d+ bad|ibwarn: .* query failed on )");

  private static final Pattern HEADING =
      Pattern.compile("(Errors|Data Counters) for\\s+(?:0x\\p{XDigit}+\\s+)?\"(.*)\"");
  private static final Pattern PORT =
      Pattern.compile("GUID\\s+(0x\\p{XDigit}+)\\s+port\\s+(\\d{1,3}|ALL):(.*)");
  private static final Pattern COUNTER =
      Pattern.compile("(?:(?<!\\s)\\s++)?\\[(\\w+)\\s+==\\s+(\\d+)(\\s*\\([^)]*\\))?\\]");
  private static final Pattern PEER =
      Pattern.compile("==>\\s*(0x\\p{XDigit}+)?\\s*\\d+\\s+(\\d{1,3})\\[[ \\d]*\\]\\s*\"(.*)\"");
  private static final Pattern CHECKED = Pattern.compile("## Summary: (\\d+) nodes checked");
  private static final Pattern FAILURES = Pattern.compile("##\\s+(\\d+) PMA query failures");

  private record Listed(Socket socket, Map<PortCounter, Long> values) {}

  private final Readings readings;
  private final List<Listed> ports = new ArrayList<>();
  private @Nullable String name;
  private @Nullable Listed last;
  private String nodesChecked = "";
  private String suppressed = "";
  private boolean doubtful;
  private long warningLines;
  private long failures;

  private QueryErrors(Readings readings) {
    this.readings = readings;
  }

  static void read(Readings readings) {
    QueryErrors reader = new QueryErrors(readings);
    readings.forEachLine(reader::take);
    reader.endSnapshot();
    long failed = reader.failures > 0 ? reader.failures : reader.warningLines;
    if (failed > 0) {
      readings.warn(
          "%s %s failed (ibwarn), so some ports may be missing"
              .formatted(Human.count(failed), failed == 1 ? "query" : "queries"));
    }
  }

  private boolean take(String line) {
    if (line.contains("ibwarn:")) {
      warningLines++;
      doubtful = true;
      // Standard error may break into a line of the output.
      return line.startsWith("ibwarn:")
          || take(StringUtils.substringBefore(line, "ibwarn:").strip());
    }
    Matcher heading = HEADING.matcher(line);
    if (heading.matches()) {
      if (!nodesChecked.isEmpty()) {
        endSnapshot();
      }
      name = heading.group(2);
      doubtful |= !heading.group(1).equals("Errors");
    } else if (line.startsWith("GUID")) {
      boolean before = doubtful;
      doubtful = true;
      boolean whole = takePort(line);
      doubtful = before || !whole;
      return whole;
    } else if (line.startsWith("Link info:")) {
      takePeer(line);
    } else if (line.startsWith("##")) {
      takeSummary(line);
    } else if (readings.isDate(line)) {
      endSnapshot();
      readings.date(line);
    } else {
      return !line.contains(" == ");
    }
    return true;
  }

  private boolean takePort(String line) {
    last = null;
    Matcher port = PORT.matcher(line);
    if (!port.matches()) {
      return false;
    }
    Integer number = port.group(2).equals("ALL") ? null : Integer.valueOf(port.group(2));
    Listed listed =
        new Listed(Socket.of(Socket.guid(port.group(1)), number, name), new LinkedHashMap<>());
    ports.add(listed);
    last = listed;
    Matcher pair = COUNTER.matcher(port.group(3));
    int end = 0;
    while (pair.find()) {
      long value = Readings.value(pair.group(2));
      // Only the extended counters are also printed scaled.
      PortCounter.named(pair.group(1))
          .filter(counter -> !counter.isDetail() && value >= 0)
          .map(counter -> pair.group(3) == null ? counter : counter.widened())
          .ifPresent(counter -> listed.values.put(counter, value));
      end = pair.start() == end ? pair.end() : -1;
    }
    return end == port.group(3).length();
  }

  private void takePeer(String line) {
    Matcher peer = PEER.matcher(line);
    if (last != null && peer.find() && (peer.group(1) != null || !peer.group(3).isBlank())) {
      String other = peer.group(3).isBlank() ? Socket.guid(peer.group(1)) : peer.group(3).strip();
      Socket socket = last.socket.facing(other, Integer.parseInt(peer.group(2)));
      ports.set(ports.size() - 1, new Listed(socket, last.values));
    }
    last = null;
  }

  private void takeSummary(String line) {
    Matcher checked = CHECKED.matcher(line);
    Matcher failed = FAILURES.matcher(line);
    if (checked.lookingAt()) {
      nodesChecked = checked.group(1);
    } else if (failed.lookingAt()) {
      failures += Long.parseLong(failed.group(1));
      doubtful = true;
    } else if (line.startsWith("## Suppressed:")) {
      suppressed = StringUtils.substringAfter(line, ":");
    }
  }

  /** The total of a switch counts only where none of its ports is listed. */
  private void endSnapshot() {
    String series =
        doubtful || nodesChecked.isEmpty()
            ? ""
            : readings.taken().series() + " " + nodesChecked + suppressed;
    Set<String> byPort = new HashSet<>();
    ports.stream().filter(p -> p.socket.port() != null).forEach(p -> byPort.add(p.socket.node()));
    for (Listed port : ports) {
      if (port.socket.port() != null || !byPort.contains(port.socket.node())) {
        port.values.forEach((counter, value) -> readings.add(port.socket, counter, value, series));
      }
    }
    if (!ports.isEmpty() || !nodesChecked.isEmpty()) {
      readings.mark(series);
    }
    ports.clear();
    last = null;
    nodesChecked = "";
    suppressed = "";
    doubtful = false;
  }
}
