package weft.prometheus;

import java.util.List;

/** A value of one run. {@code labelValues} are those that follow {@code run}. */
public record Sample(Metric metric, List<String> labelValues, double value) {}
