package weft.source;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;

/** Where in a scaling study something was measured: a finite value for each parameter. */
public record StudyPoint(List<String> names, List<Double> values) {
  private static final double LARGEST_PLAIN = 1e15;

  public StudyPoint {
    names = List.copyOf(names);
    values = List.copyOf(values);
  }

  /** As in {@code measurements.params}. Equal points give equal text: 4.0 is written 4. */
  public String json() {
    StringBuilder json = new StringBuilder("{");
    for (int i = 0; i < names.size(); i++) {
      json.append(i == 0 ? "\"" : ",\"");
      JsonStringEncoder.getInstance().quoteAsString(names.get(i), json);
      json.append("\":");
      double value = values.get(i);
      if (value == Math.rint(value) && Math.abs(value) < LARGEST_PLAIN) {
        json.append((long) value);
      } else {
        json.append(value);
      }
    }
    return json.append('}').toString();
  }
}
