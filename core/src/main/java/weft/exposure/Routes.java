package weft.exposure;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntConsumer;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.Routing;

/**
 * The channels between switches that static routes among a set of terminals use. A route depends
 * only on its first leaf and its destination, and routes to one destination never part once they
 * have met, so the work is about leaves times terminals. Not thread-safe.
 */
final class Routes {
  /** Beyond this many routes, each leaf is followed to an even sample of the terminals. */
  static final int MAX_ROUTES = 1 << 17;

  private final Fabric fabric;
  private final int[] peer;
  private final boolean[] isSwitch;

  /** By node: the number of the last pass that visited it. */
  private final long[] visited;

  private final IntArrayList leaves = new IntArrayList();
  private long pass;

  Routes(Fabric fabric) {
    this.fabric = fabric;
    peer = fabric.channels().stream().mapToInt(Channel::peer).toArray();
    visited = new long[fabric.nodes().size()];
    isSwitch = new boolean[visited.length];
    fabric.nodes().forEach(node -> isSwitch[node.id()] = node.isSwitch());
  }

  /** May give a channel many times. */
  void forEachChannel(IntList terminals, IntConsumer action) {
    pass++;
    leaves.clear();
    for (int i = 0; i < terminals.size(); i++) {
      int leaf = fabric.leaf(terminals.getInt(i));
      if (visited[leaf] != pass) {
        visited[leaf] = pass;
        leaves.add(leaf);
      }
    }
    long routes = (long) leaves.size() * terminals.size();
    int stride = (int) Math.min(leaves.size(), (routes + MAX_ROUTES - 1) / MAX_ROUTES);
    for (int i = 0; leaves.size() > 1 && i < terminals.size(); i++) {
      int destination = terminals.getInt(i);
      visited[fabric.leaf(destination)] = ++pass;
      // Tables spread destinations by their number, which a regular choice would fall in with.
      int first = Math.floorMod(HashCommon.murmurHash3(i), stride);
      for (int leaf = first; leaf < leaves.size(); leaf += stride) {
        follow(leaves.getInt(leaf), destination, action);
      }
    }
  }

  private void follow(int leaf, int destination, IntConsumer action) {
    Routing routing = fabric.routing();
    int node = leaf;
    while (visited[node] != pass) {
      visited[node] = pass;
      int channel = routing.next(node, destination);
      if (channel == Routing.NO_ROUTE || !isSwitch[peer[channel]]) {
        return;
      }
      action.accept(channel);
      node = peer[channel];
    }
  }
}
