package weft.source.recording;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import weft.source.recording.Block.Anchor;

/**
 * Turns one host's ticks into nanoseconds since the epoch, along a straight line. The rate comes
 * from the monotonic clock, so setting the time of day during a job bends nothing. Both anchors are
 * from one process, since processes can be given different clocks.
 */
final class TickClock {
  private record Span(Anchor first, Anchor last) {
    long ticks() {
      return last.tick() - first.tick();
    }
  }

  private final Map<Integer, Span> byWriter = new HashMap<>();
  private boolean fitted;
  private long originTick;
  private long originNs;
  private double nsPerTick;

  void add(int writer, Anchor anchor) {
    byWriter.merge(
        writer,
        new Span(anchor, anchor),
        (span, point) ->
            new Span(
                anchor.tick() < span.first().tick() ? anchor : span.first(),
                anchor.tick() > span.last().tick() ? anchor : span.last()));
  }

  void addAll(TickClock other) {
    other.byWriter.forEach(
        (writer, span) -> {
          add(writer, span.first());
          add(writer, span.last());
        });
  }

  /** Call it only once all anchors are in. */
  long nanoseconds(long tick) {
    long elapsedNs = duration(tick - fit().originTick);
    return originNs + elapsedNs;
  }

  long duration(long ticks) {
    return (long) ((double) ticks * fit().nsPerTick + 0.5);
  }

  /** By the anchors so far; empty until one writer has given two. */
  OptionalDouble nsPerTick() {
    Span longest = longest();
    long elapsedNs = longest.last().monotonicNs() - longest.first().monotonicNs();
    return elapsedNs > 0 && longest.ticks() > 0
        ? OptionalDouble.of((double) elapsedNs / longest.ticks())
        : OptionalDouble.empty();
  }

  private Span longest() {
    return byWriter.values().stream().max(Comparator.comparingLong(Span::ticks)).orElseThrow();
  }

  private TickClock fit() {
    if (!fitted) {
      Span longest = longest();
      nsPerTick = nsPerTick().orElse(1);
      originTick = longest.first().tick();
      originNs = longest.first().realtimeNs();
      fitted = true;
    }
    return this;
  }
}
