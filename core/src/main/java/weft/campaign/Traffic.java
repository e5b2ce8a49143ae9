package weft.campaign;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weft.fabric.Fabric;
import weft.fabric.Terminal;
import weft.scenario.Pattern;

/** What a job offers to each channel of its routes, as a share of that channel's rate. */
final class Traffic {
  /** A larger all-to-all is represented by this many peers of each rank, evenly spaced. */
  private static final int MOST_PEERS = 63;

  /** The receiver of an incast asks this many senders at a time, and they take turns. */
  private static final int INCAST_SENDERS = 3;

  final int[] channels;
  final double[] shares;

  /** Each rank divides {@code intensity}, a share of its own link's rate, among its peers. */
  Traffic(Fabric fabric, List<Terminal> ranks, List<int[]> peers, double intensity) {
    Int2DoubleOpenHashMap offered = new Int2DoubleOpenHashMap();
    for (int rank = 0; rank < ranks.size(); rank++) {
      Terminal source = ranks.get(rank);
      double bitsPerSecond = intensity * rate(fabric, source.channel()) / peers.get(rank).length;
      for (int peer : peers.get(rank)) {
        for (int channel : fabric.path(source.id(), ranks.get(peer).id())) {
          offered.addTo(channel, bitsPerSecond / rate(fabric, channel));
        }
      }
    }
    channels = offered.keySet().intStream().sorted().toArray();
    shares = Arrays.stream(channels).mapToDouble(offered::get).toArray();
  }

  /** Of a job with one rank on each host, whose size is a power of two. */
  static Traffic of(Fabric fabric, Submission job, List<Terminal> ranks, Chance chance) {
    int size = ranks.size();
    Pattern pattern = job.app().pattern();
    List<Integer> order = chance.shuffled(IntStream.range(0, size).boxed().toList());
    int[] partner = new int[size];
    for (int at = 0; at < size; at++) {
      partner[order.get(at)] = order.get(at ^ 1);
    }
    List<int[]> peers =
        IntStream.range(0, size)
            .mapToObj(rank -> peers(pattern, rank, size, partner[rank]).toArray())
            .toList();
    double turns = pattern == Pattern.INCAST ? Math.min(1, INCAST_SENDERS / (size - 1.0)) : 1;
    return new Traffic(fabric, ranks, peers, job.intensity() * turns);
  }

  /** Zero for a channel that it does not use. */
  double share(int channel) {
    int at = Arrays.binarySearch(channels, channel);
    return at < 0 ? 0 : shares[at];
  }

  private static IntStream peers(Pattern pattern, int rank, int size, int partner) {
    int doublings = Integer.numberOfTrailingZeros(size);
    int row = 1 << (doublings / 2);
    int others = Math.min(size - 1, MOST_PEERS);
    return switch (pattern) {
      case STENCIL -> IntStream.of(1, -1, row, -row).map(step -> Math.floorMod(rank + step, size));
      case ALLREDUCE -> IntStream.range(0, doublings).map(bit -> rank ^ (1 << bit));
      case ALL_TO_ALL ->
          IntStream.range(0, others).map(nth -> (rank + 1 + nth * (size - 1) / others) % size);
      case INCAST -> rank == 0 ? IntStream.empty() : IntStream.of(0);
      default -> IntStream.of(partner);
    };
  }

  private static double rate(Fabric fabric, int channel) {
    return fabric.channels().get(channel).bitsPerSecond();
  }
}
