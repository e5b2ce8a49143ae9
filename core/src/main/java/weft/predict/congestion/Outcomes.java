package weft.predict.congestion;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.exposure.Exposure;
import weft.exposure.Job;
import weft.exposure.Layout;
import weft.exposure.Limits;
import weft.run.Dataset;
import weft.table.EventType;

/**
 * Which jobs met an event of a label.
 *
 * @param join the one that was used, so never {@code BEST}
 * @param events how many of that label there are
 * @param limits what keeps the join from being complete, for the user
 */
record Outcomes(BitSet met, Join join, long events, List<String> limits) {
  enum Join {
    PLACE,
    /** A job meets every event that is logged while it runs. */
    TIME,
    /** By place, unless that ties no event to any job. */
    BEST
  }

  private static final String TIMES =
      "SELECT time_ns FROM events WHERE list_contains(string_split(?, ','), type) ORDER BY time_ns";

  static Outcomes of(Dataset data, Layout layout, Label label, Join join) {
    Exposure exposure = Exposure.of(data, layout, label.types());
    long events = exposure.census().events();
    BitSet met = new BitSet();
    IntStream.range(0, exposure.jobs().size())
        .filter(job -> exposure.met(job).events() > 0)
        .forEach(met::set);
    if (join == Join.PLACE || (join == Join.BEST && !met.isEmpty())) {
      return new Outcomes(met, Join.PLACE, events, Limits.of(exposure));
    }
    String limit =
        "no event can be tied to a job's place, so each counts for all jobs that ran at its time;"
            + " for more, give the jobs' host lists and the fabric";
    return new Outcomes(byTime(data, exposure.jobs(), label), Join.TIME, events, List.of(limit));
  }

  /** A job's first event from its start on decides. */
  private static BitSet byTime(Dataset data, List<Job> jobs, Label label) {
    BitSet met = new BitSet();
    data.query(
        events -> {
          int job = 0;
          while (events.next()) {
            long timeNs = events.getLong(1);
            for (; job < jobs.size() && jobs.get(job).startNs() <= timeNs; job++) {
              met.set(job, timeNs < jobs.get(job).endNs());
            }
          }
        },
        TIMES,
        label.types().stream().map(EventType::label).collect(Collectors.joining(",")));
    return met;
  }
}
