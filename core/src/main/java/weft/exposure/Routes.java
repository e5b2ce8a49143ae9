package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Routing;

/**
 * The channels between switches that static routes among a set of terminals use. A route depends
 * only on its first leaf and its destination, and routes to one destination never part once they
 * have met, so the work is about leaves times terminals. Destinations are taken 64 at a time, since
 * neighbours lie side by side in a switch's table. Not thread-safe.
 */
final class Routes {
  /** Of twice as many routes or more, a random sample of about this many is followed. */
  private static final int MAX_ROUTES = 1 << 15;

  /** The least in a sample. A leaf has about an uplink for each terminal, so few are missed. */
  private static final int ROUTES_PER_TERMINAL = 16;

  private final Fabric fabric;
  private final Routing routing;

  /** By channel: the switch that it leads to, or -1. */
  private final int[] peer;

  /** By channel and by leaf: the last call that came to it. */
  private final int[] channelCall;

  private final int[] leafCall;

  /** By node: a bit for each destination of the batch that has reached it, and that has left it. */
  private final long[] reached;

  private final long[] left;

  /** The switches that destinations have reached and not left; one may come up again. */
  private final IntArrayList waiting = new IntArrayList();

  private final IntArrayList leaves = new IntArrayList();
  private final int[] batch = new int[Long.SIZE];
  private int calls;

  Routes(Fabric fabric) {
    this.fabric = fabric;
    routing = fabric.routing();
    peer =
        fabric.channels().stream()
            .mapToInt(Channel::peer)
            .map(node -> fabric.nodes().get(node).isSwitch() ? node : -1)
            .toArray();
    channelCall = new int[peer.length];
    leafCall = new int[fabric.nodes().size()];
    reached = new long[leafCall.length];
    left = new long[leafCall.length];
  }

  /** Gives each channel once. The same terminals always give the same channels. */
  void forEachChannel(IntList terminals, IntConsumer action) {
    calls++;
    leaves.clear();
    for (int i = 0; i < terminals.size(); i++) {
      int leaf = fabric.leaf(terminals.getInt(i));
      if (leafCall[leaf] != calls) {
        leafCall[leaf] = calls;
        leaves.add(leaf);
      }
    }
    long routes = (long) leaves.size() * terminals.size();
    int gap = (int) Math.max(1, Math.min(leaves.size() / ROUTES_PER_TERMINAL, routes / MAX_ROUTES));
    // Tables spread destinations by their number, which a regular choice would fall in with.
    SplittableRandom random = new SplittableRandom(0);
    for (int first = 0; leaves.size() > 1 && first < terminals.size(); first += Long.SIZE) {
      int count = Math.min(Long.SIZE, terminals.size() - first);
      terminals.getElements(first, batch, 0, count);
      int next = 0;
      for (int i = 0; i < leaves.size(); i++) {
        long chosen = -1L >>> (Long.SIZE - count);
        if (gap > 1) {
          for (chosen = 0; next < count; next += random.nextInt(1, 2 * gap)) {
            chosen |= 1L << next;
          }
          next -= count;
        }
        reach(leaves.getInt(i), chosen);
      }
      spread(action);
    }
  }

  /** Follows the batch until every route has ended, or has met one that was followed. */
  private void spread(IntConsumer action) {
    for (int i = 0; i < waiting.size(); i++) {
      int node = waiting.getInt(i);
      long leaving = reached[node] & ~left[node];
      left[node] = reached[node];
      for (; leaving != 0; leaving &= leaving - 1) {
        int channel = routing.next(node, batch[Long.numberOfTrailingZeros(leaving)]);
        if (channel != Routing.NO_ROUTE && peer[channel] >= 0) {
          reach(peer[channel], Long.lowestOneBit(leaving));
          if (channelCall[channel] != calls) {
            channelCall[channel] = calls;
            action.accept(channel);
          }
        }
      }
    }
    for (int i = 0; i < waiting.size(); i++) {
      reached[waiting.getInt(i)] = 0;
      left[waiting.getInt(i)] = 0;
    }
    waiting.clear();
  }

  private void reach(int node, long destinations) {
    long before = reached[node];
    reached[node] = before | destinations;
    if (before == left[node] && reached[node] != before) {
      waiting.add(node);
    }
  }
}
