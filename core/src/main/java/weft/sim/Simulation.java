package weft.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.units.Human;

/**
 * Runs programs on a fabric, packet by packet, from time 0. The same input gives the same result.
 * Programs learn their own times; ports can be read between calls of {@link #runUntil}.
 *
 * <p>One thread runs a simulation. Several simulations may share a fabric. Each hop of a packet is
 * one event, and allocates nothing.
 */
public final class Simulation {
  /** Between searches for a deadlock, each of which looks at every port. */
  private static final int EVENTS_PER_PORT = 2048;

  private final Network network;
  private final List<Rank> ranks = new ArrayList<>();
  private long nowPs;
  private long transfers;
  private long eventsSinceSearch;

  public Simulation(Fabric fabric, Settings settings, List<Task> tasks) {
    network = new Network(fabric, settings);
    for (Task task : tasks) {
      if (task.lane() >= settings.lanes() || !(task.bytesPerSecond() >= 1)) {
        throw new IllegalArgumentException("a task needs one of the lanes, and 1 B/s or more");
      }
      Rank rank = new Rank(ranks.size(), task, this, network);
      ranks.add(rank);
      network.agenda.add(rank, 0);
    }
  }

  /** Has the host take this terminal's packets no faster, from now on. The default is no limit. */
  public void drainAt(int terminal, double bytesPerSecond) {
    network.adapters[terminal].drainAt(bytesPerSecond);
  }

  /** For a model that moves bytes by itself, beside the tasks or without any. */
  public Controls controls() {
    return new Controls(network, this);
  }

  /** Runs until every program has ended and every packet is delivered. */
  public void run() {
    runUntil(Long.MAX_VALUE);
  }

  /**
   * Runs up to this time, and says whether anything is left to do.
   *
   * @throws WeftException on a deadlock of the routes or of the programs, or a route that fails
   */
  public boolean runUntil(long timeNs) {
    long limitPs = Time.ofNs(timeNs) + (timeNs == Long.MAX_VALUE ? Time.LATEST_PS : 0);
    Agenda agenda = network.agenda;
    long searchEvery = (long) EVENTS_PER_PORT * Math.max(1, network.fabric.channels().size());
    for (int event = agenda.take(limitPs); event != Agenda.NONE; event = agenda.take(limitPs)) {
      long atPs = agenda.timePs(event);
      nowPs = Math.max(nowPs, atPs);
      network.fire(event, atPs);
      if (++eventsSinceSearch == searchEvery) {
        checkRoutes();
      }
    }
    if (!agenda.isEmpty()) {
      nowPs = Math.max(nowPs, limitPs);
      return true;
    }
    checkRoutes();
    checkPrograms();
    return false;
  }

  /**
   * Fails if packets wait for each other in a loop. It is done now and then, and when all has come
   * to rest; whoever stops a simulation earlier should do it once more.
   */
  public void checkRoutes() {
    eventsSinceSearch = 0;
    List<Integer> loop = CreditLoop.find(network.ports.lanes, network.packets);
    if (!loop.isEmpty()) {
      throw new WeftException(
          "routing deadlock by %s: packets wait for each other on %s; leave out the forwarding tables to have routes computed"
              .formatted(
                  Human.seconds(nowNs() / 1e9),
                  loop.stream().map(network.fabric::describe).collect(Collectors.joining(", "))));
    }
  }

  /** Where it was stopped, or else the time of the last event. */
  public long nowNs() {
    return Time.toNs(nowPs);
  }

  public long deliveredPackets() {
    return network.deliveredPackets;
  }

  public PortCounters counters(int channel) {
    return network.ports.counters(channel, nowPs);
  }

  Rank rank(int index) {
    return ranks.get(index);
  }

  long newTransferId() {
    return transfers++;
  }

  private void checkPrograms() {
    List<Rank> waiting = ranks.stream().filter(Rank::isWaiting).toList();
    if (!waiting.isEmpty()) {
      throw new WeftException(
          "the simulated programs deadlock: nobody sends what %s wait for, the first on %s"
              .formatted(Human.count(waiting.size(), "rank"), waiting.get(0).host()));
    }
  }
}
