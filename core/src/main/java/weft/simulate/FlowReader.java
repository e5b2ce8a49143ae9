package weft.simulate;

import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.sim.Flow;
import weft.units.Human;
import weft.units.Quantities;

/**
 * Reads a flow file. A flow that is left out would change all others, so a bad line is an error.
 */
final class FlowReader {
  private static final int LONGEST_LINE = 4096;
  private static final int MOST_FLOWS = 1_000_000;
  private static final int MOST_TITLE_LINES = 100;
  private static final long LATEST_START_NS = 7 * 86_400_000_000_000L;
  private static final String FORM = "src dst bytes start_ns";
  private static final Pattern PUNCTUATION = Pattern.compile("(?:(?<!\\s)\\s++)?[,;|]\\s*+");
  private static final Pattern SPACES = Pattern.compile("\\s+");

  /** A spreadsheet's error, such as #N/A or #REF!, is a bad value and no comment. */
  private static final Pattern COMMENT = Pattern.compile("#(?!N/A|[A-Z/0]+[!?]).*");

  /** As NumPy and spreadsheets write a whole number. */
  private static final Pattern DECIMAL =
      Pattern.compile("\\d{1,9}(\\.\\d*([eE]\\+?0?\\d)?|[eE]\\+0?\\d)");

  private record Host(String name, int terminal) {}

  private final TextInput input;
  private final Fabric fabric;
  private final Map<String, Host> hosts = new HashMap<>();
  private final List<FlowFile.Line> lines = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private @Nullable FlowColumns columns;
  private int titleLines;
  private int number = 1;

  FlowReader(TextInput input, Fabric fabric) {
    this.input = input;
    this.fabric = fabric;
  }

  FlowFile read() {
    try (Reader in = input.open()) {
      readLines(in);
    } catch (IllegalArgumentException e) {
      throw new WeftException(input.name() + ":" + number + ": " + e.getMessage(), e);
    } catch (IOException e) {
      if (lines.isEmpty()) {
        throw WeftException.cannot("read", input.path(), e);
      }
      warnCutOff();
    }
    if (lines.isEmpty()) {
      throw new WeftException(input.name() + " holds no flow; give lines of " + FORM);
    }
    return new FlowFile(input.name(), fabric, List.copyOf(lines), List.copyOf(warnings));
  }

  private void readLines(Reader in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int previous = 0, c = in.read(); c >= 0; previous = c, c = in.read()) {
      if (c == '\r' || (c == '\n' && previous != '\r')) {
        take(fields(line));
        line.setLength(0);
        number++;
      } else if (c != '\n' && line.append((char) c).length() > LONGEST_LINE) {
        throw new IllegalArgumentException("the line is too long for a flow; give " + FORM);
      }
    }
    List<String> last = fields(line);
    if (columns != null && !last.isEmpty() && last.size() < columns.count()) {
      warnCutOff();
    } else {
      take(last);
    }
  }

  private static List<String> fields(CharSequence line) {
    String text = line.toString().replace('\u00a0', ' ');
    String data = COMMENT.matcher(text).replaceFirst("").replace("\"", "").strip();
    Pattern separator = PUNCTUATION.matcher(data).find() ? PUNCTUATION : SPACES;
    return data.isEmpty() ? List.of() : List.of(separator.split(data, 0));
  }

  private void take(List<String> fields) {
    if (fields.stream().allMatch(String::isEmpty)) {
      return;
    }
    if (columns == null) {
      columns = FlowColumns.ofHeader(fields).orElse(null);
      if (columns != null) {
        return;
      }
      columns = FlowColumns.ofFlow(fields).orElse(null);
      if (columns == null) {
        require(++titleLines <= MOST_TITLE_LINES, "no flow so far; give lines of " + FORM);
        return;
      }
      if (titleLines > 0) {
        String skipped = Human.count(titleLines, "line");
        warnings.add("%s: skipped %s before the first flow".formatted(input.name(), skipped));
      }
    }
    add(fields, columns);
  }

  private void add(List<String> fields, FlowColumns at) {
    if (fields.size() != at.count()) {
      throw new IllegalArgumentException(
          "expected %d values and found %d; give %s, with no separators inside a number"
              .formatted(at.count(), fields.size(), FORM));
    }
    require(lines.size() < MOST_FLOWS, "a file holds at most 1,000,000 flows; split it");
    Host source = host(fields.get(at.source()));
    Host destination = host(fields.get(at.destination()));
    long bytes = Quantities.bytes(fields.get(at.bytes()));
    long startNs = at.startNs(fields);
    require(startNs <= LATEST_START_NS, "the start is later than a week; count it from 0");
    Flow flow = new Flow(source.terminal, destination.terminal, bytes, startNs);
    lines.add(new FlowFile.Line(source.name, destination.name, flow));
  }

  private Host host(String text) {
    String name =
        DECIMAL.matcher(text).matches()
            ? new BigDecimal(text).stripTrailingZeros().toPlainString()
            : text;
    try {
      return hosts.computeIfAbsent(name, typed -> new Host(typed, fabric.terminal(typed).id()));
    } catch (WeftException e) {
      throw new IllegalArgumentException(
          e.getMessage() + ", or by number from 0 to " + (fabric.terminals().size() - 1), e);
    }
  }

  private void warnCutOff() {
    warnings.add(input.name() + " is cut off at line " + number + "; skipped the rest");
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }
}
