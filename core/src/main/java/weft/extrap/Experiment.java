package weft.extrap;

import java.util.List;
import java.util.Map;
import weft.fit.Model;
import weft.source.Statistics;

/** A modelled study. Every list and map has the order in which Extra-P prints it. */
public record Experiment(
    List<String> parameters,
    List<List<Double>> points,
    List<String> callpaths,
    List<String> metrics,
    Map<SeriesKey, Result> results,
    List<String> warnings) {

  record SeriesKey(String callpath, String metric) {}

  record Result(SeriesKey key, Map<List<Double>, Statistics> measured, Model model) {}
}
