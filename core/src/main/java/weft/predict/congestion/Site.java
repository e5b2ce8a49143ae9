package weft.predict.congestion;

import java.util.List;
import weft.exposure.Job;
import weft.exposure.Layout;
import weft.run.Dataset;

/**
 * The jobs of an input that started, and which of them met an event. A job is known by its index.
 *
 * @param firstEventNs with {@code lastEventNs}, of any type: what the logs are known to cover
 * @param latestNs the last start, end or event
 */
record Site(
    Dataset data,
    Layout layout,
    Neighbourhoods neighbourhoods,
    Outcomes outcomes,
    long firstEventNs,
    long lastEventNs,
    long latestNs) {
  private static final String TIMES =
      """
      SELECT coalesce(first, 9223372036854775807), coalesce(last, 0),
        coalesce(greatest(last, (SELECT greatest(max(start_ns), max(end_ns)) FROM jobs)), 0)
      FROM (SELECT min(time_ns) AS first, max(time_ns) AS last FROM events)
      """;

  private record Times(long firstEventNs, long lastEventNs, long latestNs) {}

  static Site of(Dataset data, Label label, Outcomes.Join join) {
    Layout layout = Layout.of(data);
    Times times = data.list(Times.class, TIMES).get(0);
    return new Site(
        data,
        layout,
        new Neighbourhoods(layout),
        Outcomes.of(data, layout, label, join),
        times.firstEventNs,
        times.lastEventNs,
        times.latestNs);
  }

  List<Job> jobs() {
    return layout.schedule().jobs();
  }

  boolean hasEnded(int job) {
    return jobs().get(job).endNs() <= latestNs;
  }

  /** Whether it ended after the logs began, so that they can tell what it met. */
  boolean isOnRecord(int job) {
    return hasEnded(job) && jobs().get(job).endNs() > firstEventNs;
  }
}
