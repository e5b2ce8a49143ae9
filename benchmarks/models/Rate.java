import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.fit.Measurement;
import weft.fit.Modeler;
import weft.fit.Series;

/**
 * Prints the models that the default and the basic modeler make of a JSON Lines file per second of
 * one thread's CPU time, each with a prediction. A first pass warms the JVM up and is not counted.
 */
final class Rate {
  public static void main(String[] arguments) throws IOException {
    List<Series> study = read(new File(arguments[0]));
    for (Modeler modeler : List.of(Modeler.weft(), Modeler.basic())) {
      modelsPerSecond(modeler, study);
      System.out.println(Math.round(modelsPerSecond(modeler, study)));
    }
  }

  private static double modelsPerSecond(Modeler modeler, List<Series> study) {
    List<Double> far = study.get(0).parameters().stream().map(name -> 256.0).toList();
    long startNs = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    for (Series series : study) {
      if (!Double.isFinite(modeler.fit(series).predict(far).value())) {
        throw new IllegalStateException("no prediction for " + series);
      }
    }
    long usedNs = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - startNs;
    return study.size() * 1e9 / usedNs;
  }

  private static List<Series> read(File file) throws IOException {
    List<String> parameters = new ArrayList<>();
    Map<String, List<Measurement>> byPath = new LinkedHashMap<>();
    for (var lines = new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(file);
        lines.hasNext(); ) {
      JsonNode line = lines.next();
      if (parameters.isEmpty()) {
        line.get("params").fieldNames().forEachRemaining(parameters::add);
      }
      byPath
          .computeIfAbsent(line.get("callpath").asText(), path -> new ArrayList<>())
          .add(new Measurement(numbers(line.get("params")), numbers(line.get("value"))));
    }
    return byPath.values().stream().map(points -> new Series(parameters, points)).toList();
  }

  private static List<Double> numbers(JsonNode container) {
    List<Double> numbers = new ArrayList<>();
    container.forEach(number -> numbers.add(number.asDouble()));
    return numbers;
  }
}
