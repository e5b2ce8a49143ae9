package weft.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Extra-P's JSON Lines, read without Weft's own reader. */
record JsonLines(List<JsonNode> lines) {
  static JsonLines of(String text) {
    return new JsonLines(text.lines().map(JsonLines::parse).toList());
  }

  static JsonLines of(Path file) throws IOException {
    return of(Files.readString(file));
  }

  static JsonNode parse(String json) {
    try {
      return new ObjectMapper().readTree(json);
    } catch (JsonProcessingException e) {
      throw new AssertionError("not JSON: " + json, e);
    }
  }

  /** Of a series, each as {@code p:value}. */
  List<String> values(String callpath, String metric) {
    return lines.stream()
        .filter(line -> line.path("callpath").asText().equals(callpath))
        .filter(line -> line.path("metric").asText().equals(metric))
        .map(line -> line.at("/params/p") + ":" + line.path("value"))
        .toList();
  }

  /** Extra-P's condition for reading a file. */
  JsonLines hasEverySeriesAtEveryPoint() {
    Set<JsonNode> points = lines.stream().map(line -> line.path("params")).collect(toSet());
    Map<String, Set<JsonNode>> series =
        lines.stream()
            .collect(
                groupingBy(
                    line -> line.path("callpath") + " " + line.path("metric"),
                    mapping(line -> line.path("params"), toSet())));
    assertThat(series).isNotEmpty().allSatisfy((name, own) -> assertThat(own).isEqualTo(points));
    return this;
  }
}
