package weft.fit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The series of a JSON Lines file, by call path and metric, and what Extra-P made of them. */
record ReferenceSet(String name, Map<List<String>, Series> series, JsonNode extraP) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The sets in one folder of the reference data whose names match a pattern. */
  static List<ReferenceSet> in(String folder, String pattern) throws IOException {
    Path root = Path.of(System.getenv("WEFT_REFERENCE_DATA"), "models/extrap", folder);
    List<ReferenceSet> sets = new ArrayList<>();
    try (Stream<Path> files = Files.list(root)) {
      for (Path file : files.sorted().toList()) {
        if (file.getFileName().toString().matches(pattern + "\\.jsonl")) {
          sets.add(read(file));
        }
      }
    }
    return sets;
  }

  private static ReferenceSet read(Path file) throws IOException {
    String name = file.getFileName().toString().replace(".jsonl", "");
    Path results = file.resolveSibling(name + ".extrap.json");
    if (!Files.exists(results)) {
      results = file.resolveSibling(name + ".jsonl.extrap.json");
    }
    return new ReferenceSet(name, series(file), JSON.readTree(results.toFile()));
  }

  static Map<List<String>, Series> series(Path file) throws IOException {
    List<String> parameters = new ArrayList<>();
    Map<List<String>, List<Measurement>> measurements = new LinkedHashMap<>();
    for (JsonNode line :
        JSON.readerFor(JsonNode.class).<JsonNode>readValues(file.toFile()).readAll()) {
      if (parameters.isEmpty()) {
        line.get("params").fieldNames().forEachRemaining(parameters::add);
      }
      List<Double> values = new ArrayList<>();
      JsonNode value = line.get("value");
      (value.isArray() ? value : List.of(value)).forEach(number -> values.add(number.asDouble()));
      measurements
          .computeIfAbsent(key(line), key -> new ArrayList<>())
          .add(new Measurement(point(line.get("params"), parameters), values));
    }
    Map<List<String>, Series> series = new LinkedHashMap<>();
    measurements.forEach((key, list) -> series.put(key, new Series(parameters, list)));
    return series;
  }

  static List<String> key(JsonNode node) {
    return List.of(node.path("callpath").asText("<root>"), node.path("metric").asText("<default>"));
  }

  static List<Double> point(JsonNode coordinates, List<String> parameters) {
    return parameters.stream().map(name -> coordinates.get(name).asDouble()).toList();
  }

  /** The terms of one of Extra-P's models, as {@link Functions#shape} writes them. */
  static Set<String> shape(JsonNode model) {
    Set<String> terms = new TreeSet<>();
    for (JsonNode term : model.get("terms")) {
      List<Factor> factors = new ArrayList<>();
      for (JsonNode factor : term.get("factors")) {
        Fraction power = Fraction.parse(factor.get("power").asText());
        factors.add(new Factor(factor.get("param").asText(), power, factor.get("log").asInt()));
      }
      terms.add(Functions.shape(factors));
    }
    return terms;
  }
}
