package weft.traffic;

import java.util.List;
import java.util.stream.LongStream;

/**
 * Stretches of time, counted from 0: equal ones from {@code startNs} on, which are split again at
 * each cut. A cut that falls on an edge makes an empty slice.
 *
 * @param cutsNs in rising order, none before {@code startNs}
 */
public record Slices(long startNs, long widthNs, List<Long> cutsNs) {
  /** Where each slice starts, up to the one that holds {@code endNs}. */
  public long[] startsNs(long endNs) {
    LongStream edges = LongStream.rangeClosed(0, (endNs - startNs) / widthNs);
    return LongStream.concat(
            edges.map(edge -> startNs + edge * widthNs),
            cutsNs.stream().mapToLong(Long::longValue).filter(cut -> cut <= endNs))
        .sorted()
        .toArray();
  }

  /** SQL for the slice that {@code time_ns} is in. */
  String index() {
    return "((time_ns - (%s)) // %s + %s)::INTEGER"
        .formatted(startNs, widthNs, cutsPassed(0, cutsNs.size()));
  }

  /** SQL that tests whether {@code time_ns} is in any slice. */
  String covers() {
    return "time_ns >= " + startNs;
  }

  /** A binary search, for a count that is known to lie between two. */
  private String cutsPassed(int least, int most) {
    if (least == most) {
      return String.valueOf(least);
    }
    int middle = (least + most) / 2;
    return "CASE WHEN time_ns < %s THEN %s ELSE %s END"
        .formatted(cutsNs.get(middle), cutsPassed(least, middle), cutsPassed(middle + 1, most));
  }
}
