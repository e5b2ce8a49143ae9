package weft.prometheus;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A metric with a value for each of its labels. */
record Series(Metric metric, List<String> labelValues) {
  /** The value of a label by which series were folded. */
  static final String OTHER = "(other)";

  static Series of(String run, Sample sample) {
    List<String> values = new ArrayList<>(List.of(run));
    values.addAll(sample.labelValues());
    return new Series(sample.metric(), List.copyOf(values));
  }

  Series acrossHosts() {
    List<String> values = new ArrayList<>(labelValues);
    values.set(metric.labels.indexOf("host"), OTHER);
    return new Series(metric, List.copyOf(values));
  }

  Series acrossAll() {
    return new Series(metric, Collections.nCopies(labelValues.size(), OTHER));
  }
}
