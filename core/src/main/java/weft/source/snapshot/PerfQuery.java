package weft.source.snapshot;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.source.InputFile;

/** Reads perfquery. It names a node by its LID, so a GUID in the file's name is preferred. */
final class PerfQuery {
  static final Pattern SIGN =
      Pattern.compile("(?m)^\\h*+# Port[\\w ]* counters: (Lid|DR path) .*port \\d+");

  private static final Pattern HEADER =
      Pattern.compile("# (Port[\\w ]*) counters:\\s+(?:Lid\\s+(\\d+))?.*?port\\s+(\\d{1,3})\\b.*");
  private static final Pattern COUNTER = Pattern.compile("(\\w+):\\.*+\\s*(.*)");

  private final Readings readings;
  private @Nullable String firstLid;
  private @Nullable Socket socket;
  private boolean extended;

  private PerfQuery(Readings readings) {
    this.readings = readings;
  }

  static void read(Readings readings) {
    readings.forEachLine(new PerfQuery(readings)::take);
  }

  static Optional<String> guidInName(InputFile file) {
    Matcher guid = Taken.GUID.matcher(String.valueOf(file.path().getFileName()));
    return guid.find() ? Optional.of(Socket.guid(guid.group())) : Optional.empty();
  }

  private boolean take(String line) {
    if (line.startsWith("# Port")) {
      return takeHeader(line);
    }
    Matcher pair = COUNTER.matcher(line);
    PortCounter counter = pair.matches() ? PortCounter.named(pair.group(1)).orElse(null) : null;
    if (counter == null) {
      if (readings.isDate(line)) {
        readings.date(line);
      }
      return !line.startsWith("ibwarn:") && !line.contains("iberror:");
    }
    if (socket == null || pair.group(2).isEmpty()) {
      return false;
    }
    long value = Readings.value(pair.group(2));
    if (value >= 0) {
      readings.add(socket, extended ? counter.widened() : counter, value);
    }
    return true;
  }

  private boolean takeHeader(String line) {
    socket = null;
    Matcher header = HEADER.matcher(line);
    if (!header.matches()) {
      return false;
    }
    String lid = header.group(2) == null ? null : "lid:" + header.group(2);
    firstLid = firstLid == null ? lid : firstLid;
    String node =
        lid == null || lid.equals(firstLid) ? guidInName(readings.file()).orElse(lid) : lid;
    socket = Socket.of(node, Integer.valueOf(header.group(3)), null);
    extended = header.group(1).contains("extended");
    return true;
  }
}
