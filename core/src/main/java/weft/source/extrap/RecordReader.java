package weft.source.extrap;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.StudyPoint;
import weft.source.StudyReading;
import weft.source.StudySink;

/** Reads the formats with one object per measurement: JSON Lines and Talpas. */
final class RecordReader {
  private static final String EXPECTED =
      "write each line as {\"params\":{\"p\":4},\"callpath\":\"main\",\"metric\":\"time\",\"value\":1.5}";

  private final InputFile file;
  private final StudyReading reading;
  private List<String> order = List.of();

  RecordReader(InputFile file, StudySink sink) {
    this.file = file;
    this.reading = new StudyReading(file, sink);
  }

  /** Parses each line alone, so that a torn one costs no other. */
  void readLines() {
    try (Lines lines = new Lines(file)) {
      try {
        for (String line = lines.next(); line != null; line = lines.next()) {
          readLine(line, lines.number());
        }
      } catch (IOException e) {
        reading.breakOff(lines.number(), e);
      }
    } catch (IOException e) {
      throw WeftException.cannot("read", file.path(), e);
    }
    reading.finish(EXPECTED);
  }

  /** The same objects, indented or in a list, as {@code jq} leaves them. */
  void readSpread() {
    try (JsonParser in = Json.FACTORY.createParser(file.openText())) {
      try {
        while (in.nextToken() != null) {
          Json.elements(in, () -> add(Json.line(in), new Entry(in)));
        }
      } catch (IOException e) {
        reading.breakOff(Json.line(in), Json.fault(e));
      }
    } catch (IOException e) {
      throw WeftException.cannot("read", file.path(), e);
    }
    reading.finish(EXPECTED);
  }

  private void readLine(String line, long number) throws IOException {
    if (line.isEmpty() || line.startsWith("#")) {
      return;
    }
    if (!line.startsWith("{")) {
      reading.skip(number, StudyReading.quote(line) + " is no JSON object");
      return;
    }
    try (JsonParser in = Json.FACTORY.createParser(withCommas(line))) {
      // Joining files whose last line has no end puts two objects on one line.
      while (in.nextToken() != null) {
        add(number, new Entry(in));
        in.skipChildren();
      }
    } catch (JsonProcessingException e) {
      reading.skip(number, Json.fault(e));
    }
  }

  /** Talpas has semicolons between fields. Those within names stay. */
  static String withCommas(String line) {
    if (line.indexOf(';') < 0) {
      return line;
    }
    char[] chars = line.toCharArray();
    boolean quoted = false;
    for (int i = 0; i < chars.length; i++) {
      if (chars[i] == '\\') {
        i++;
      } else if (chars[i] == '"') {
        quoted = !quoted;
      } else if (chars[i] == ';' && !quoted) {
        chars[i] = ',';
      }
    }
    return new String(chars);
  }

  private void add(long line, Entry entry) {
    DoubleArrayList values = entry.values;
    if (entry.params.isEmpty() || values == null) {
      reading.skip(line, entry.params.isEmpty() ? "it has no \"params\"" : "it has no \"value\"");
      return;
    }
    for (var param : entry.params.entrySet()) {
      if (!Double.isFinite(param.getValue())) {
        reading.skip(line, "parameter " + StudyReading.quote(param.getKey()) + " is no number");
        return;
      }
    }
    StudyPoint point = point(entry.params);
    for (int i = 0; i < values.size(); i++) {
      reading.add(line, point, entry.callpath, entry.metric, values.getDouble(i));
    }
  }

  /** The first line fixes the order for all lines with its parameters. */
  private StudyPoint point(Map<String, Double> params) {
    if (order.isEmpty()) {
      order = List.copyOf(params.keySet());
    }
    boolean usual = params.size() == order.size() && params.keySet().containsAll(order);
    List<String> names = usual ? order : List.copyOf(params.keySet());
    List<Double> values = new ArrayList<>(names.size());
    names.forEach(name -> values.add(params.get(name)));
    return new StudyPoint(names, values);
  }

  private static final class Entry {
    private final Map<String, Double> params = new LinkedHashMap<>();
    private String callpath = StudySink.ROOT;
    private String metric = "<default>";
    private @Nullable DoubleArrayList values;
    private boolean hasParams;

    Entry(JsonParser in) throws IOException {
      Json.members(in, key -> read(key, in));
    }

    private void read(String key, JsonParser in) throws IOException {
      switch (key) {
        case "params", "parameters" -> {
          // Beside JSON Lines' own key, Talpas's is one more key to ignore.
          if (!hasParams) {
            hasParams = key.equals("params");
            params.clear();
            Json.members(in, name -> params.put(name, Json.number(in)));
          }
        }
        case "callpath" -> callpath = in.getValueAsString(callpath);
        case "metric" -> metric = in.getValueAsString(metric);
        case "value" -> values = Json.numbers(in);
        default -> {}
      }
    }
  }
}
