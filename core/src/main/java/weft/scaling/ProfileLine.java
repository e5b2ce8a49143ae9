package weft.scaling;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One of Extra-P's JSON Lines, with the keys that Weft adds and Extra-P ignores.
 *
 * @param run the id of the repetition; empty if another program wrote the line
 * @param opening on the first line of a repetition only
 */
record ProfileLine(Reading reading, String run, @Nullable Opening opening) {
  // Extra-P reads in the locale's encoding, which ASCII suits whatever it is.
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  /**
   * What a later writer must know of a repetition.
   *
   * @param lines how many it has, not counting zeros; with fewer, it was cut off
   * @param captures as {@link Repetition.Job} has them
   * @param options as {@link Selection#options} gives them
   */
  record Opening(int lines, Set<String> captures, String options) {}

  /** Empty unless the text is a whole line of measurements. */
  static Optional<ProfileLine> parse(String text) {
    JsonNode line = tree(text);
    if (!line.path("params").isObject() || !line.has("value")) {
      return Optional.empty();
    }
    String label = line.path("reduce").asText();
    Reading reading =
        new Reading(
            new SeriesName(
                line.path("callpath").asText("<root>"), line.path("metric").asText("<default>")),
            Point.of(line.path("params")),
            line.path("value").asDouble(),
            Arrays.stream(Reduce.values())
                .filter(reduce -> reduce.label().equals(label))
                .findFirst()
                .orElse(null));
    return Optional.of(new ProfileLine(reading, line.path("run").asText(), opening(line)));
  }

  static boolean isJson(String text) {
    return !tree(text).isMissingNode();
  }

  private static JsonNode tree(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      return JSON.missingNode();
    }
  }

  private static @Nullable Opening opening(JsonNode line) {
    if (!line.has("lines") || !line.has("run")) {
      return null;
    }
    Set<String> captures = new TreeSet<>();
    line.path("captures").forEach(capture -> captures.add(capture.asText()));
    return new Opening(line.path("lines").asInt(), captures, line.path("options").asText());
  }

  String text() {
    ObjectNode line = JSON.createObjectNode();
    ObjectNode params = line.putObject("params");
    reading.point().values().forEach((name, value) -> params.set(name, number(value)));
    line.put("callpath", reading.name().callpath()).put("metric", reading.name().metric());
    line.set("value", number(reading.value()));
    Reduce reduce = reading.reduce();
    if (reduce != null) {
      line.put("reduce", reduce.label());
    }
    line.put("run", run);
    if (opening != null) {
      ArrayNode captures = line.put("lines", opening.lines()).putArray("captures");
      opening.captures().forEach(captures::add);
      line.put("options", opening.options());
    }
    try {
      return JSON.writeValueAsString(line);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode number(double value) {
    return value == Math.rint(value) && Math.abs(value) < Long.MAX_VALUE
        ? JsonNodeFactory.instance.numberNode((long) value)
        : JsonNodeFactory.instance.numberNode(value);
  }
}
