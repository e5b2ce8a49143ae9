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

  /** By node: the last batch that came through it, and a bit for each destination that did. */
  private final long[] batchSeen;

  private final long[] passed;
  private final IntArrayList leaves = new IntArrayList();
  private long batch;

  Routes(Fabric fabric) {
    this.fabric = fabric;
    routing = fabric.routing();
    peer =
        fabric.channels().stream()
            .mapToInt(Channel::peer)
            .map(node -> fabric.nodes().get(node).isSwitch() ? node : -1)
            .toArray();
    batchSeen = new long[fabric.nodes().size()];
    passed = new long[batchSeen.length];
  }

  /** May give a channel many times. The same terminals always give the same channels. */
  void forEachChannel(IntList terminals, IntConsumer action) {
    batch++;
    leaves.clear();
    for (int i = 0; i < terminals.size(); i++) {
      int leaf = fabric.leaf(terminals.getInt(i));
      if (enter(leaf, 1)) {
        leaves.add(leaf);
      }
    }
    long routes = (long) leaves.size() * terminals.size();
    int gap = (int) Math.max(1, Math.min(leaves.size() / ROUTES_PER_TERMINAL, routes / MAX_ROUTES));
    // Tables spread destinations by their number, which a regular choice would fall in with.
    SplittableRandom random = new SplittableRandom(0);
    for (int first = 0; leaves.size() > 1 && first < terminals.size(); first += Long.SIZE) {
      batch++;
      int count = Math.min(Long.SIZE, terminals.size() - first);
      int i = 0;
      for (int leaf = 0; leaf < leaves.size(); leaf++, i -= count) {
        for (; i < count; i += gap == 1 ? 1 : random.nextInt(1, 2 * gap)) {
          follow(leaves.getInt(leaf), terminals.getInt(first + i), 1L << i, action);
        }
      }
    }
  }

  private void follow(int leaf, int destination, long bit, IntConsumer action) {
    for (int node = leaf; enter(node, bit); ) {
      int channel = routing.next(node, destination);
      if (channel == Routing.NO_ROUTE || peer[channel] < 0) {
        return;
      }
      action.accept(channel);
      node = peer[channel];
    }
  }

  /** False if the route to this destination has been followed from here already. */
  private boolean enter(int node, long bit) {
    long before = batchSeen[node] == batch ? passed[node] : 0;
    batchSeen[node] = batch;
    passed[node] = before | bit;
    return (before & bit) == 0;
  }
}
