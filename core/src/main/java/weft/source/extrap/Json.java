package weft.source.extrap;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.util.regex.Pattern;

/** Steps through JSON as Python writes it, without holding a document in memory. */
final class Json {
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
          .build();

  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?+(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?+\\d++)?+");

  /** Called with the parser on a member's value. What it leaves unread is skipped. */
  interface Member {
    void read(String key) throws IOException;
  }

  /** Called with the parser on an element. What it leaves unread is skipped. */
  interface Element {
    void read() throws IOException;
  }

  private Json() {}

  /** Visits the members of the object that the parser is on. Anything else has none. */
  static void members(JsonParser in, Member member) throws IOException {
    if (in.currentToken() == JsonToken.START_OBJECT) {
      for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
        in.nextToken();
        member.read(key);
        in.skipChildren();
      }
    }
  }

  /** Visits the elements of the list that the parser is on, or else the one value. */
  static void elements(JsonParser in, Element element) throws IOException {
    if (in.currentToken() != JsonToken.START_ARRAY) {
      element.read();
      return;
    }
    while (in.nextToken() != JsonToken.END_ARRAY) {
      element.read();
      in.skipChildren();
    }
  }

  /** The number that the parser is on, quoted or not; NaN for anything else. */
  static double number(JsonParser in) throws IOException {
    if (in.currentToken().isNumeric()) {
      return in.getDoubleValue();
    }
    return in.currentToken() == JsonToken.VALUE_STRING ? number(in.getText().strip()) : Double.NaN;
  }

  /** NaN for text that is no decimal number. */
  static double number(String text) {
    return DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  /** A number or a list of them. */
  static DoubleArrayList numbers(JsonParser in) throws IOException {
    DoubleArrayList numbers = new DoubleArrayList();
    elements(in, () -> numbers.add(number(in)));
    return numbers;
  }

  static long line(JsonParser in) {
    return in.currentLocation().getLineNr();
  }

  /** The library's reason, without its advice to programmers. */
  static String fault(IOException e) {
    String reason =
        e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
    return "the JSON is cut off or malformed ("
        + String.valueOf(reason).replaceFirst("(?s)(: | \\((start|for root|\\d+\\))|\n).*", "")
        + ")";
  }
}
