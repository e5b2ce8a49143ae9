package weft.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import weft.sim.Controls;
import weft.sim.Task;

/** Moves the ranks' bytes: through the simulator between hosts, and by copying within one. */
final class Transport {
  private final class Endpoint {
    final int terminal;
    final Controls.Sender data;

    /** For a rendezvous's own messages, which need not wait behind data for other peers. */
    final Controls.Sender control;

    /** What goes on once the rank is in a call that makes progress. */
    final List<Runnable> held = new ArrayList<>(0);

    int threadsInside;
    long copyingUntilNs;

    Endpoint(int terminal) {
      this.terminal = terminal;
      Controls controls = stage.simulation().controls();
      data = controls.sender(terminal, Task.UNLIMITED);
      control =
          costs.style() == Costs.Style.SOCKETS ? data : controls.sender(terminal, Task.UNLIMITED);
    }
  }

  private final Stage stage;
  private final Costs costs;
  private final Clock clock;
  private final SplittableRandom random = new SplittableRandom(1);
  private final List<Endpoint> ranks = new ArrayList<>();

  Transport(Stage stage, Costs costs, Clock clock) {
    this.stage = stage;
    this.costs = costs;
    this.clock = clock;
    stage.terminals().forEach(terminal -> ranks.add(new Endpoint(terminal.id())));
  }

  /** A thread of the rank is now in a call that makes progress. */
  void enter(int rank) {
    Endpoint self = ranks.get(rank);
    self.threadsInside++;
    self.held.forEach(action -> clock.after(0, action));
    self.held.clear();
  }

  void leave(int rank) {
    ranks.get(rank).threadsInside--;
  }

  /** A rank's messages leave one after another. */
  void send(int from, int to, long bytes, Runnable whenDelivered) {
    Endpoint self = ranks.get(from);
    if (stage.spread().apart(from, to)) {
      move(self.data, to, bytes, whenDelivered);
    } else {
      long copyNs = Math.round(bytes * 1e9 / costs.local().bytesPerSecond());
      self.copyingUntilNs = Math.max(self.copyingUntilNs, clock.nowNs()) + copyNs;
      clock.after(self.copyingUntilNs - clock.nowNs() + latencyNs(false), whenDelivered);
    }
  }

  /** Tells the receiver that a long message is ready. */
  void announce(int from, int to, Runnable whenHeard) {
    if (stage.spread().apart(from, to)) {
      move(ranks.get(from).control, to, 0, whenHeard);
    } else {
      clock.after(latencyNs(false), whenHeard);
    }
  }

  /**
   * Moves a message that is announced and whose receive is posted. Between hosts the receiver asks
   * for it; within one it copies the bytes itself.
   */
  void fetch(
      int from, int to, long bytes, Runnable whenBegun, Runnable whenSent, Runnable whenDelivered) {
    Runnable stream =
        () -> {
          stream(from, to, bytes, whenSent, whenDelivered);
          whenBegun.run();
        };
    whenInside(
        to,
        stage.spread().apart(from, to)
            ? () -> announce(to, from, () -> whenInside(from, stream))
            : stream);
  }

  private void stream(int from, int to, long bytes, Runnable whenSent, Runnable whenDelivered) {
    long tail = stage.spread().apart(from, to) ? Math.min(bytes, costs.bufferedBytes()) : 0;
    if (tail == 0) {
      send(
          from,
          to,
          bytes,
          () -> {
            whenSent.run();
            whenDelivered.run();
          });
    } else {
      send(from, to, bytes - tail, whenSent);
      send(from, to, tail, whenDelivered);
    }
  }

  private void whenInside(int rank, Runnable action) {
    if (costs.style() == Costs.Style.BACKGROUND || ranks.get(rank).threadsInside > 0) {
      action.run();
    } else {
      ranks.get(rank).held.add(action);
    }
  }

  private void move(Controls.Sender sender, int to, long bytes, Runnable whenDelivered) {
    long jitterNs = Math.min(stage.jitterNs(), latencyNs(true));
    sender.move(
        ranks.get(to).terminal,
        Math.round(bytes / stage.efficiency()),
        clock.onDelivery(
            latencyNs(true) + random.nextLong(-jitterNs, jitterNs + 1), whenDelivered));
  }

  private long latencyNs(boolean remote) {
    return Math.round(costs.path(remote).latencyNs());
  }
}
