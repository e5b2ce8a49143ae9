package weft.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** JSON that is small, and safe inside a script element. */
final class PageJson {
  private static final int MAX_TEXT = 600;
  private static final Pattern PIECE = Pattern.compile("(?s).{1," + MAX_TEXT + "}");

  /** One more than the page shows. */
  private static final MathContext DIGITS = new MathContext(4);

  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(
              new SimpleModule()
                  .addSerializer(double[].class, new RoundedSeries())
                  .addSerializer(String.class, new ShortenedText()));

  private PageJson() {}

  static String of(Record value) {
    try {
      // With no "<", no text can end the element or open a comment in it.
      return JSON.writeValueAsString(value).replace("<", "\\u003c");
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("a section's data must be plain records", e);
    }
  }

  /** Splits a text that must stay whole into pieces that are not shortened. */
  static List<String> pieces(String text) {
    return PIECE.matcher(text).results().map(MatchResult::group).toList();
  }

  private static final class RoundedSeries extends JsonSerializer<double[]> {
    @Override
    public void serialize(double[] values, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeStartArray();
      for (double value : values) {
        if (Double.isFinite(value)) {
          out.writeNumber(new BigDecimal(value, DIGITS).stripTrailingZeros());
        } else {
          out.writeNull();
        }
      }
      out.writeEndArray();
    }
  }

  /** Keeps both ends, which tell paths and C++ names apart. */
  private static final class ShortenedText extends JsonSerializer<String> {
    @Override
    public void serialize(String text, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      if (text.codePointCount(0, text.length()) <= MAX_TEXT) {
        out.writeString(text);
        return;
      }
      String head = text.substring(0, text.offsetByCodePoints(0, MAX_TEXT / 2));
      String tail = text.substring(text.offsetByCodePoints(text.length(), -MAX_TEXT / 2));
      out.writeString(head + "…" + tail);
    }
  }
}
