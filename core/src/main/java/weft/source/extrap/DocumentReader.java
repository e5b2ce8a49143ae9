package weft.source.extrap;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.StudyPoint;
import weft.source.StudyReading;
import weft.source.StudySink;

/**
 * Reads Extra-P's JSON, new and old. It takes two passes, since the measurements may come before
 * the lists that explain them.
 */
final class DocumentReader {
  private static final String EXPECTED =
      "Extra-P's JSON has a list \"parameters\", and \"measurements\" by call path and metric";

  private final InputFile file;
  private final StudySink sink;
  private final StudyReading reading;
  private final NumberedLists lists = new NumberedLists();

  DocumentReader(InputFile file, StudySink sink) {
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
    try (JsonParser in = Json.FACTORY.createParser(file.openText())) {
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
    Json.members(
        in,
        key -> {
          if (key.equals("point")) {
            at.addAll(Json.numbers(in));
          } else if (key.equals("values")) {
            values.addAll(Json.numbers(in));
          }
        });
    if (at.size() != names.size() || !at.stream().allMatch(Double::isFinite)) {
      reading.skip(line, "\"point\" needs one number for each of " + String.join(", ", names));
    } else if (values.isEmpty()) {
      reading.skip(line, "it has no \"values\"");
    } else {
      StudyPoint point = new StudyPoint(names, at);
      values.forEach(value -> reading.add(line, point, callpath, metric, value));
    }
  }
}
