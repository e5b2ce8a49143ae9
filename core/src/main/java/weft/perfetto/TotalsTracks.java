package weft.perfetto;

import it.unimi.dsi.fastutil.longs.LongLists;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.TimeRange;

/**
 * Shows calls that were counted but not traced: for each stretch of time a slice that holds the
 * totals by function, and a counter of the share of time that went to them.
 */
final class TotalsTracks {
  private static final String CATEGORY = "totals";
  private static final String TOTALS =
      """
      WITH stretches AS (
        SELECT coalesce(endpoint, ?) AS owner, coalesce(p.start_ns, e.start_ns, ?) AS first_ns,
          greatest(first_ns, coalesce(p.end_ns, e.end_ns, ?)) AS last_ns, calls, time_ns, bytes,
          CASE WHEN p.name IN (SELECT name FROM profile GROUP BY name HAVING min(api) <> max(api))
            THEN api || ' ' || p.name ELSE p.name END AS name,
          CASE WHEN NOT nested AND api <> 'region' THEN time_ns END AS own_ns
        FROM profile p LEFT JOIN endpoints e ON id = endpoint WHERE NOT traced)
      SELECT owner, first_ns, last_ns, name, sum(calls)::BIGINT, sum(time_ns)::BIGINT,
        sum(bytes)::BIGINT, coalesce(sum(own_ns), 0)::BIGINT
      FROM stretches WHERE last_ns >= ? AND first_ns <= ? AND owner %s
      GROUP BY ALL ORDER BY owner, first_ns, last_ns
      """
          .formatted(Layout.IS_SHOWN);

  /**
   * @param ownNs the time that no other total holds too
   */
  private record Total(
      int endpoint,
      long startNs,
      long endNs,
      String name,
      long calls,
      @Nullable Long timeNs,
      @Nullable Long bytes,
      long ownNs) {}

  private final Layout layout;
  private @Nullable Lane lane;
  private long slices;

  private TotalsTracks(Layout layout) {
    this.layout = layout;
  }

  /** Gives the number of slices. */
  static long write(Dataset data, TimeRange range, Layout layout) {
    TotalsTracks tracks = new TotalsTracks(layout);
    TimeRange span = data.span().orElse(new TimeRange(0, 0));
    data.forEach(
        Total.class,
        tracks::add,
        TOTALS,
        Layout.ALL_RANKS,
        span.startNs(),
        span.endNs(),
        range.startNs(),
        range.endNs(),
        layout.shownEndpoints());
    tracks.endLane();
    return tracks.slices;
  }

  private void add(Total total) {
    if (lane == null || lane.endpoint != total.endpoint()) {
      endLane();
      lane = new Lane(total.endpoint());
    }
    lane.add(total);
  }

  private void endLane() {
    if (lane != null) {
      lane.endStretch();
      lane.share.end();
    }
  }

  /** One endpoint's totals. Those that overlap in time make one stretch. */
  private final class Lane {
    private final int endpoint;
    private final SliceWriter writer;
    private final StepTrack share;
    private final Map<String, Map<String, Long>> figuresByName = new TreeMap<>();
    private final Map<String, Long> ownNsByName = new TreeMap<>();
    private long startNs;
    private long endNs;

    Lane(int endpoint) {
      this.endpoint = endpoint;
      writer = layout.open(endpoint, Layout.TOTALS);
      share = layout.totalsCounter(endpoint, "time in untraced calls", "fraction");
    }

    void add(Total total) {
      if (!figuresByName.isEmpty() && total.startNs() >= endNs && total.startNs() > startNs) {
        endStretch();
      }
      if (figuresByName.isEmpty()) {
        startNs = total.startNs();
      }
      endNs = Math.max(endNs, total.endNs());
      Map<String, Long> figures =
          figuresByName.computeIfAbsent(total.name(), n -> new LinkedHashMap<>());
      figures.merge("calls", total.calls(), Long::sum);
      if (total.timeNs() != null) {
        figures.merge("time_ns", total.timeNs(), Long::sum);
      }
      if (total.bytes() != null) {
        figures.merge("bytes", total.bytes(), Long::sum);
      }
      ownNsByName.merge(total.name(), total.ownNs(), Long::sum);
    }

    void endStretch() {
      String longest =
          ownNsByName.entrySet().stream()
              .max(Comparator.comparingLong(Map.Entry::getValue))
              .orElseThrow()
              .getKey();
      figuresByName.forEach(writer::argument);
      writer.begin(startNs, CATEGORY, "totals, led by " + longest, LongLists.EMPTY_LIST);
      writer.end(endNs, LongLists.EMPTY_LIST);
      slices++;
      if (endNs > startNs && endpoint != Layout.ALL_RANKS) {
        double ownNs = ownNsByName.values().stream().mapToDouble(ns -> ns).sum();
        share.interval(startNs, endNs, ownNs / (endNs - startNs));
      }
      figuresByName.clear();
      ownNsByName.clear();
    }
  }
}
