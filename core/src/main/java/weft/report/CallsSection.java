package weft.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import weft.run.Dataset;

/** Calls over time, by name and by rank. */
final class CallsSection implements Section {
  /** Rows of the heat map, each still three pixels high. */
  private static final int MAX_GROUPS = 128;

  private static final String HAS_TOTALS =
      "SELECT EXISTS (FROM profile WHERE NOT traced AND start_ns IS NOT NULL)";

  record Calls(
      String noun, List<Name> names, int groupSize, List<Group> groups, boolean hasTotals) {}

  @SuppressWarnings("ArrayRecordComponent") // Only serialised.
  record Name(String label, double[] shares, double[] callsPerSecond) {}

  @SuppressWarnings("ArrayRecordComponent") // Only serialised.
  record Group(String tick, String label, double[] values) {}

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    Ranks ranks = Ranks.of(data);
    int groupSize = ranks.groupSize(MAX_GROUPS);
    CallSeries series = new CallSeries(data, bins, groupSize);
    Map<Integer, double[]> timeNs = series.timeNsByName();
    if (timeNs.isEmpty()) {
      return Optional.empty();
    }
    Map<Integer, double[]> runTimeNs = series.runTimeNsByGroup();
    Calls calls =
        new Calls(
            ranks.noun(),
            names(series, timeNs, sum(runTimeNs.values(), bins), bins),
            groupSize,
            groups(ranks.groups(groupSize), series.timeNsByGroup(), runTimeNs, bins),
            data.list(Boolean.class, HAS_TOTALS).get(0));
    return Optional.of(new Content("calls", "Calls over time", List.of(), calls));
  }

  private static List<Name> names(
      CallSeries series, Map<Integer, double[]> timeNs, double[] runTimeNs, TimeBins bins) {
    Map<Integer, double[]> calls = series.callsByName();
    List<Name> names = new ArrayList<>();
    timeNs.forEach(
        (key, values) ->
            names.add(
                new Name(
                    key < series.names().size() ? series.names().get(key) : "other calls",
                    shares(values, runTimeNs),
                    bins.perSecond(calls.getOrDefault(key, new double[bins.count()])))));
    return names;
  }

  private static List<Group> groups(
      List<Ranks.Group> ranks,
      Map<Integer, double[]> timeNs,
      Map<Integer, double[]> runTimeNs,
      TimeBins bins) {
    double[] none = new double[bins.count()];
    List<Group> groups = new ArrayList<>();
    for (int key = 0; key < ranks.size(); key++) {
      double[] shares = shares(timeNs.getOrDefault(key, none), runTimeNs.getOrDefault(key, none));
      groups.add(new Group(ranks.get(key).tick(), ranks.get(key).label(), shares));
    }
    return groups;
  }

  private static double[] sum(Collection<double[]> series, TimeBins bins) {
    return IntStream.range(0, bins.count())
        .mapToDouble(bin -> series.stream().mapToDouble(values -> values[bin]).sum())
        .toArray();
  }

  private static double[] shares(double[] parts, double[] wholes) {
    return IntStream.range(0, parts.length)
        .mapToDouble(bin -> wholes[bin] > 0 ? parts[bin] / wholes[bin] : Double.NaN)
        .toArray();
  }
}
