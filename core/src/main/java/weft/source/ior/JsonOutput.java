package weft.source.ior;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import weft.source.BenchmarkRows;

/** Reads the JSON form token by token, so that the results before a cut are kept. */
final class JsonOutput {
  /** Banners and warnings share standard output with the JSON, on lines of their own. */
  private static final Pattern JSON_LINE = Pattern.compile("\\s*+([{}\\],\"]|\\[\\s*+($|[{\"]))");

  /** IOR prints rates as C does, also where it divided by zero. */
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)\":\\s*+-?(inf(inity)?|nan)\\b");

  /** From the keys of a result to the columns of the text form. */
  private static final Map<String, String> COLUMNS =
      Map.of(
          "access", "access",
          "bwMiB", "bw(mib/s)",
          "blockKiB", "block(kib)",
          "xferKiB", "xfer(kib)",
          "openTime", "open(s)",
          "closeTime", "close(s)",
          "totalTime", "total(s)");

  private final BenchmarkRows rows;
  private final Map<String, String> cells = new HashMap<>();
  private final List<Map<String, String>> results = new ArrayList<>();
  private Options options = new Options();
  private int count;

  JsonOutput(BenchmarkRows rows) {
    this.rows = rows;
  }

  void read(String text) {
    String json =
        text.lines()
            .map(line -> JSON_LINE.matcher(line).lookingAt() ? line : "")
            .map(line -> NOT_FINITE.matcher(line).replaceAll("\": null"))
            .collect(Collectors.joining("\n"));
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      try {
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
          read(token, parser);
        }
      } catch (IOException e) {
        int line = parser.currentLocation().getLineNr();
        if (count == 0 && results.isEmpty()) {
          rows.skip("line " + line, "the JSON is cut off or damaged");
        } else {
          rows.warn("the JSON is cut off or damaged at line " + line + "; skipped the rest");
        }
      }
    } catch (IOException e) {
      throw new AssertionError("a string can be opened and closed", e);
    }
    endTest();
  }

  private void read(JsonToken token, JsonParser parser) throws IOException {
    JsonStreamContext context = parser.getParsingContext();
    String key = context.getCurrentName();
    if (token.isScalarValue() && key != null) {
      if (isIn(context, "Options")) {
        options.put(key, parser.getText());
      } else if (isIn(context, "Results") && COLUMNS.containsKey(key)) {
        cells.put(COLUMNS.get(key), parser.getText());
      }
    } else if (token == JsonToken.END_OBJECT && !cells.isEmpty()) {
      results.add(Map.copyOf(cells));
      cells.clear();
    } else if (token == JsonToken.END_OBJECT && context.inArray() && !isIn(context, "Results")) {
      endTest();
    }
  }

  /** Results wait for the end of their test, since a tool may have sorted the keys. */
  private void endTest() {
    results.forEach(result -> new Result(result, options).write(rows, "result " + ++count));
    results.clear();
    options = new Options();
  }

  /** Whether the nearest enclosing key is {@code key}. Version 3 nests arrays in "Results". */
  private static boolean isIn(JsonStreamContext context, String key) {
    JsonStreamContext outer = context.getParent();
    while (outer != null && outer.inArray()) {
      outer = outer.getParent();
    }
    return outer != null && key.equals(outer.getCurrentName());
  }
}
