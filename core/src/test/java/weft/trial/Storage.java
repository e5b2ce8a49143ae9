package weft.trial;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import weft.sim.Controls;
import weft.sim.Task;

/** A parallel file system with no cache. A process's files lie on one server, across the fabric. */
final class Storage {
  private static final long REQUEST_BYTES = 4 << 20;

  /** By server, how many times as long as it should it takes to answer. */
  final double[] slowness;

  private final World world;
  private final Dice dice;
  private final Map<Integer, Controls.Sender> streams = new HashMap<>();

  Storage(World world) {
    this.world = world;
    dice = new Dice(world.noiseSeed + 2);
    slowness = new double[world.plan.servers];
    Arrays.fill(slowness, 1);
  }

  int serverOf(Actor self) {
    return self.id % slowness.length;
  }

  /** Opens the file, writes it in so many pieces, and closes it. */
  void dump(Actor self, String file, long pieceBytes, long pieces) {
    ask(self, "open", file);
    for (long piece = 0; piece < pieces; piece++) {
      write(self, file, pieceBytes);
    }
    ask(self, "close", file);
  }

  /** A call that only the metadata server answers. */
  void ask(Actor self, String name, String file) {
    String counter = name.equals("stat") ? "getattr" : name;
    int line = name.equals("stat") ? 27 : name.equals("open") ? 31 : 58;
    Call call = new Call(name, "store (files.c:" + line + ")", null, file);
    self.call(call, next -> answer(self, call, counter, counter, latencyNs(), next));
  }

  void write(Actor self, String file, long bytes) {
    Call call = new Call("write", "store (files.c:44)", bytes, file);
    int server = serverOf(self);
    // The job's ranks are held to a stream's rate. Other writers keep many requests in flight.
    double rate = self.rank < 0 ? Task.UNLIMITED : world.plan.streamBytesPerSecond;
    Controls.Sender stream =
        streams.computeIfAbsent(self.id, id -> world.controls.sender(self.terminal.id(), rate));
    self.call(
        call,
        next -> {
          double latencyNs = latencyNs();
          double dueNs = bytes * 1e9 / rate;
          double lateNs = (slowness[server] - 1) * (latencyNs + dueNs);
          Runnable stored =
              () -> {
                String host = self.terminal.host();
                long requests = 1 + (bytes - 1) / REQUEST_BYTES;
                double leftNs = Math.max(0, call.startNs + dueNs - world.nowNs());
                double answerNs = leftNs + latencyNs + lateNs;
                long tookNs = world.nowNs() - call.startNs + (long) answerNs;
                world.tallies.count(host, "write_bytes", bytes);
                world.tallies.count(host, "osc:write_bytes", bytes);
                world.tallies.count(host, "osc:req_waittime", requests);
                world.tallies.count(host, "osc:req_waittime_time", tookNs);
                answer(self, call, "write_calls", "write", answerNs, next);
              };
          stream.move(world.machine.servers.get(server).id(), bytes, stored);
        });
  }

  private double latencyNs() {
    return world.plan.requestNs * Math.exp(0.2 * dice.normal());
  }

  private void answer(
      Actor self, Call call, String counter, String timer, double afterNs, Runnable next) {
    world.controls.at(
        world.nowNs() + (long) afterNs,
        () -> {
          long tookNs = world.nowNs() - call.startNs;
          self.asleepNs += tookNs;
          world.tallies.count(self.terminal.host(), counter, 1);
          world.tallies.count(self.terminal.host(), timer + "_time", tookNs);
          next.run();
        });
  }
}
