package weft.replay;

import java.util.PriorityQueue;
import weft.sim.Controls;
import weft.sim.Simulation;

/**
 * The job's time and its events. It runs with the simulation's while a transfer is under way, and
 * may skip ahead of it while none is.
 */
final class Clock {
  private static final long UNSET = Long.MAX_VALUE;

  private record Event(long atNs, long order, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return atNs == other.atNs ? Long.compare(order, other.order) : Long.compare(atNs, other.atNs);
    }
  }

  private final Simulation simulation;
  private final Controls controls;
  private final long mostIdleNs;
  private final Runnable whenStuck;
  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private long nowNs;
  private long added;
  private long skippedNs;
  private int underWay;

  // On the simulation's clock.
  private long idleSinceNs;
  private long alarmNs = UNSET;

  /** {@code whenStuck} is called if nothing is due and nothing under way, and may add events. */
  Clock(Stage stage, Runnable whenStuck) {
    simulation = stage.simulation();
    controls = simulation.controls();
    mostIdleNs = stage.mostIdleNs();
    this.whenStuck = whenStuck;
    idleSinceNs = simulation.nowNs();
    skippedNs = -idleSinceNs;
  }

  long nowNs() {
    return nowNs;
  }

  void after(long delayNs, Runnable action) {
    events.add(new Event(nowNs + Math.max(0, delayNs), added++, action));
  }

  /** Gives what the simulator should call on a delivery, which the job learns of after a delay. */
  Runnable onDelivery(long delayNs, Runnable action) {
    underWay++;
    return () -> {
      nowNs = Math.max(nowNs, simulation.nowNs() + skippedNs);
      after(delayNs, action);
      if (--underWay == 0) {
        idleSinceNs = simulation.nowNs();
      }
      advance();
    };
  }

  /** Carries out all that is due, and has the simulator call again for the rest. */
  void advance() {
    while (true) {
      if (events.isEmpty() && underWay == 0) {
        whenStuck.run();
      }
      Event next = events.peek();
      if (next == null) {
        return;
      }
      long dueNs = next.atNs - skippedNs;
      if (underWay == 0 && dueNs > idleSinceNs + mostIdleNs) {
        skippedNs += dueNs - idleSinceNs - mostIdleNs;
        dueNs = idleSinceNs + mostIdleNs;
      }
      if (dueNs > simulation.nowNs()) {
        wakeAt(dueNs);
        return;
      }
      nowNs = Math.max(nowNs, next.atNs);
      events.remove().action.run();
    }
  }

  private void wakeAt(long dueNs) {
    if (dueNs < alarmNs) {
      alarmNs = dueNs;
      controls.at(
          dueNs,
          () -> {
            alarmNs = alarmNs == dueNs ? UNSET : alarmNs;
            advance();
          });
    }
  }
}
