package weft.diagnose.compute;

import java.util.List;
import weft.table.TimeRange;

/** When a cause was at work. */
final class Ranges {
  private Ranges() {}

  /** From the first start to the last end, as far as the whole goes; the whole if there is none. */
  static TimeRange within(TimeRange whole, List<TimeRange> parts) {
    long startNs = parts.stream().mapToLong(TimeRange::startNs).min().orElse(whole.startNs());
    long endNs = parts.stream().mapToLong(TimeRange::endNs).max().orElse(whole.endNs());
    startNs = Math.min(whole.endNs(), Math.max(whole.startNs(), startNs));
    return new TimeRange(startNs, Math.max(startNs, Math.min(whole.endNs(), endNs)));
  }
}
