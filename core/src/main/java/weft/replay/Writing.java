package weft.replay;

import java.util.List;
import weft.sim.Controls;
import weft.sim.Simulation;

/** A writer in a simulation. It keeps its bursts' bytes and the pauses between them. */
final class Writing {
  /** Progress is seen this often in a burst. */
  private static final int PIECES = 64;

  private final Simulation simulation;
  private final Controls.Sender sender;
  private final int server;
  private final List<Burst> bursts;
  private int begun;
  private double deliveredBytes;
  private long busyNs;
  private long seenNs;

  Writing(Simulation simulation, Writer writer, int source, int server, double bytesPerSecond) {
    this.simulation = simulation;
    this.server = server;
    sender = simulation.controls().sender(source, bytesPerSecond);
    bursts = Burst.merged(writer.slices());
    pause();
  }

  /** While it was writing, so far. */
  double bytesPerSecond() {
    return busyNs == 0 ? 0 : deliveredBytes * 1e9 / busyNs;
  }

  private void pause() {
    if (begun < bursts.size()) {
      long pauseNs = bursts.get(begun).startNs() - (begun == 0 ? 0 : bursts.get(begun - 1).endNs());
      simulation.controls().at(simulation.nowNs() + pauseNs, this::write);
    }
  }

  private void write() {
    seenNs = simulation.nowNs();
    long bytes = (long) Math.ceil(bursts.get(begun++).bytes() / PIECES);
    for (int piece = 1; piece <= PIECES; piece++) {
      boolean last = piece == PIECES;
      sender.move(server, bytes, () -> delivered(bytes, last));
    }
  }

  private void delivered(long bytes, boolean last) {
    deliveredBytes += (double) bytes;
    busyNs += simulation.nowNs() - seenNs;
    seenNs = simulation.nowNs();
    if (last) {
      pause();
    }
  }
}
