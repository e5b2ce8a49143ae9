package weft.source.extrap;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.Statistics;
import weft.source.StudyPoint;
import weft.source.StudyReading;
import weft.source.StudySink;

/**
 * Reads Extra-P's JSON, new and old, and that of an experiment. It takes two passes, since the
 * measurements may come before the lists that explain them.
 */
final class DocumentReader {
  private static final String EXPECTED =
      "Extra-P's JSON has a list \"parameters\", and \"measurements\" by call path and metric";

  private final InputFile file;
  private final IOSupplier<Reader> text;
  private final StudySink sink;
  private final StudyReading reading;
  private final NumberedLists lists = new NumberedLists();

  DocumentReader(InputFile file, IOSupplier<Reader> text, StudySink sink) {
    this.text = text;
    this.file = file;
    this.sink = sink;
    this.reading = new StudyReading(file, sink);
  }

  void read() {
    pass((in, key) -> lists.read(key, in));
    List<String> names = lists.parameters();
    if (Set.copyOf(names).size() < names.size()) {
      throw new WeftException(file.name() + " lists a parameter twice; give each its own name");
    }
    if (!names.isEmpty()) {
      lists.declare(sink);
      pass(
          (in, key) -> {
            if (key.equals("measurements")) {
              readMeasurements(in, names);
            }
          });
    }
    reading.finish(EXPECTED);
  }

  private interface Section {
    void read(JsonParser in, String key) throws IOException;
  }

  private void pass(Section section) {
    try (JsonParser in = Json.FACTORY.createParser(text.get())) {
      try {
        in.nextToken();
        Json.members(in, key -> section.read(in, key));
        if (in.nextToken() != null) {
          reading.breakOff(Json.line(in), "a second document starts; give each its own file");
        }
      } catch (IOException e) {
        reading.breakOff(Json.line(in), Json.fault(e));
      }
    } catch (IOException e) {
      throw WeftException.cannot("read", file.path(), e);
    }
  }

  private void readMeasurements(JsonParser in, List<String> names) throws IOException {
    if (in.currentToken() == JsonToken.START_ARRAY) {
      Json.elements(in, () -> lists.readMeasurement(in, reading));
      return;
    }
    Json.members(
        in,
        callpath ->
            Json.members(
                in, metric -> Json.elements(in, () -> readPoint(in, names, callpath, metric))));
  }

  private void readPoint(JsonParser in, List<String> names, String callpath, String metric)
      throws IOException {
    long line = Json.line(in);
    List<Double> at = new ArrayList<>();
    DoubleArrayList values = new DoubleArrayList();
    Map<String, Double> others = new HashMap<>();
    Json.members(
        in,
        key -> {
          switch (key) {
            case "point", "coordinate" -> at.addAll(Json.numbers(in));
            case "values" -> values.addAll(Json.numbers(in));
            default -> others.put(key, Json.number(in));
          }
        });
    if (at.size() != names.size() || !at.stream().allMatch(Double::isFinite)) {
      reading.skip(line, "\"point\" needs one number for each of " + String.join(", ", names));
      return;
    }
    StudyPoint point = new StudyPoint(names, at);
    if (values.doubleStream().anyMatch(Double::isFinite)) {
      values.forEach(value -> reading.add(line, point, callpath, metric, value));
    } else {
      reading.add(line, point, callpath, metric, statistics(others));
    }
  }

  /** An experiment seldom keeps the repetitions themselves. */
  private static Statistics statistics(Map<String, Double> fields) {
    double mean = fields.getOrDefault("mean", Double.NaN);
    return new Statistics(
        mean,
        fields.getOrDefault("median", mean),
        fields.getOrDefault("minimum", mean),
        fields.getOrDefault("maximum", mean),
        fields.getOrDefault("std", 0.0));
  }
}
