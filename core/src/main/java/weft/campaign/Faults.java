package weft.campaign;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.table.EventType;

/** The events that no job causes: one link that goes bad, and the noise of all the others. */
final class Faults {
  private static final double STRAY_ERROR_GAP_S = 3600;
  private static final double STRAY_BURST_GAP_S = 2.0 * Plan.DAY_S;
  private static final double STRAY_FLAP_GAP_S = 3.0 * Plan.DAY_S;
  private static final double STRAY_CONGESTION_GAP_S = 6 * 3600;
  private static final double STRAY_THROTTLE_GAP_S = 2.0 * Plan.DAY_S;

  /** The bad link's bursts cluster, as those of real links do: the shape is below 1. */
  private static final double BURST_SHAPE = 0.7;

  private static final double BURST_SCALE_S = 2 * 3600;

  private final Plan plan;
  private final Chance chance;
  private final Channel badLink;
  private final long onsetS;
  private final List<Event> events = new ArrayList<>();

  Faults(Plan plan) {
    this.plan = plan;
    chance = plan.chance("faults");
    Fabric fabric = plan.fabric();
    List<Channel> ports = FabricText.switchPorts(fabric);
    List<Channel> adapters =
        fabric.terminals().stream().map(t -> fabric.channels().get(t.channel())).toList();
    badLink = chance.oneOf(ports);
    onsetS = plan.startS() + (long) (chance.between(0.1, 0.4) * plan.days() * Plan.DAY_S);
    for (long timeS = onsetS;
        timeS < plan.endS();
        timeS += (long) chance.weibull(BURST_SHAPE, BURST_SCALE_S)) {
      long endS = burst(timeS, badLink);
      if (chance.happens(0.1)) {
        flap(endS, badLink);
      }
    }
    every(STRAY_ERROR_GAP_S, timeS -> errors(timeS, chance.oneOf(ports), 1 + chance.below(4)));
    every(STRAY_BURST_GAP_S, timeS -> burst(timeS, chance.oneOf(ports)));
    every(STRAY_FLAP_GAP_S, timeS -> flap(timeS, chance.oneOf(ports)));
    every(STRAY_CONGESTION_GAP_S, timeS -> events.add(congestion(timeS, chance.oneOf(ports))));
    every(STRAY_THROTTLE_GAP_S, timeS -> events.add(throttle(timeS, chance.oneOf(adapters))));
    events.removeIf(event -> event.timeS() >= plan.endS());
  }

  static Event congestion(long timeS, Channel port) {
    return new Event(timeS, port, EventType.CONGESTION, 1, "transmit wait above its threshold");
  }

  static Event throttle(long timeS, Channel adapter) {
    return new Event(timeS, adapter, EventType.THROTTLE, 1, "injection slowed");
  }

  /** From the switch port that logs its errors. */
  Channel badLink() {
    return badLink;
  }

  long onsetS() {
    return onsetS;
  }

  List<Event> events() {
    return events;
  }

  private void every(double meanGapS, LongConsumer happen) {
    double timeS = plan.startS();
    while ((timeS += chance.exponential(meanGapS)) < plan.endS()) {
      happen.accept((long) timeS);
    }
  }

  /** Returns when it ends. */
  private long burst(long startS, Channel port) {
    long timeS = startS;
    do {
      errors(timeS, port, 1 + (long) (20 * chance.factor(1)));
      timeS += 1 + (long) chance.exponential(40);
    } while (chance.happens(0.75));
    return timeS;
  }

  private void errors(long timeS, Channel port, long count) {
    events.add(new Event(timeS, port, EventType.LINK_ERROR, count, "symbol errors"));
  }

  private void flap(long timeS, Channel port) {
    events.add(new Event(timeS, port, EventType.LINK_DOWN, 1, "link went down"));
    events.add(new Event(timeS + 5 + chance.below(30), port, EventType.LINK_UP, 1, "link came up"));
  }
}
