package weft.sim;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;

/**
 * Drives a simulation by callbacks, for protocols and faults that a {@link Program} cannot hold.
 */
public final class Controls {
  /** Moves bytes from one terminal in the order of asking. */
  public interface Sender {
    void move(int toTerminal, long bytes, Runnable whenDelivered);
  }

  private final Network network;
  private final Simulation simulation;

  /** Timers are used again, since the agenda never forgets an event. */
  private final Deque<Timer> idle = new ArrayDeque<>();

  Controls(Network network, Simulation simulation) {
    this.network = network;
    this.simulation = simulation;
  }

  /** Acts at that time, or next if it has passed; never from within this call. */
  public void at(long timeNs, Runnable action) {
    Timer timer = idle.isEmpty() ? new Timer() : idle.pop();
    timer.action = action;
    network.agenda.add(timer, Time.ofNs(Math.max(timeNs, simulation.nowNs())));
  }

  /** A sender on lane 0, paced as a {@link Task} is. */
  public Sender sender(int terminal, double bytesPerSecond) {
    Outbox outbox = new Outbox(network, new Task(Program.IDLE, terminal, 0, bytesPerSecond));
    return (to, bytes, then) ->
        outbox.move(terminal, to, bytes, Time.ofNs(simulation.nowNs()), nowPs -> then.run());
  }

  /** Asks, for each packet on the channel, how long it holds the wire besides, as in a retry. */
  public void setBack(int channel, LongSupplier lostNs) {
    network.ports.setbacks.put(channel, lostNs);
  }

  private final class Timer extends Event {
    Runnable action = () -> {};

    @Override
    void fire(long nowPs) {
      Runnable due = action;
      idle.push(this);
      due.run();
    }
  }
}
