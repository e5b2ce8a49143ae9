package weft.source.log;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Turns a log's local times into UTC. In the hour that comes twice in autumn, lines belong to its
 * first pass until their time steps back.
 */
final class WallClock {
  /** A smaller step back is taken for lines out of order. */
  private static final int DISORDER_SECONDS = 60;

  private final ZoneRules rules;
  private long steadyFrom;
  private long steadyTo;
  private int steadyOffset;
  private long previous = Long.MIN_VALUE;

  WallClock(ZoneId zone) {
    rules = zone.getRules();
  }

  /** Both count seconds from 1970. */
  long utc(long local) {
    previous = local >= steadyFrom && local < steadyTo ? local - steadyOffset : lookUp(local);
    return previous;
  }

  private long lookUp(long local) {
    LocalDateTime time = LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC);
    ZoneOffsetTransition change = rules.getTransition(time);
    if (change == null) {
      steadyOffset = rules.getOffset(time).getTotalSeconds();
      Instant now = Instant.ofEpochSecond(local - steadyOffset);
      ZoneOffsetTransition last = rules.previousTransition(now.plusSeconds(1));
      ZoneOffsetTransition next = rules.nextTransition(now);
      steadyFrom = last == null ? Long.MIN_VALUE : Math.max(before(last), after(last));
      steadyTo = next == null ? Long.MAX_VALUE : Math.min(before(next), after(next));
      return local - steadyOffset;
    }
    long first = local - change.getOffsetBefore().getTotalSeconds();
    long second = local - change.getOffsetAfter().getTotalSeconds();
    boolean steppedBack =
        previous > first + DISORDER_SECONDS && previous < change.toEpochSecond() + second - first;
    return change.isOverlap() && steppedBack ? second : first;
  }

  private static long before(ZoneOffsetTransition change) {
    return change.toEpochSecond() + change.getOffsetBefore().getTotalSeconds();
  }

  private static long after(ZoneOffsetTransition change) {
    return change.toEpochSecond() + change.getOffsetAfter().getTotalSeconds();
  }
}
