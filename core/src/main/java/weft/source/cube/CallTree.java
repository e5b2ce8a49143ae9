package weft.source.cube;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A profile's call paths. Nodes are numbered in pre-order. */
final class CallTree {
  static final int NONE = -1;
  static final String SEPARATOR = "->";

  private final List<String> callpaths = new ArrayList<>();
  private final IntArrayList parents = new IntArrayList();
  private final List<IntArrayList> children = new ArrayList<>();

  /** Returns the new node. */
  int add(int parent, String region) {
    int node = size();
    callpaths.add(parent == NONE ? region : callpath(parent) + SEPARATOR + region);
    parents.add(parent);
    children.add(new IntArrayList());
    if (parent != NONE) {
      children.get(parent).add(node);
    }
    return node;
  }

  int size() {
    return parents.size();
  }

  String callpath(int node) {
    return callpaths.get(node);
  }

  int parent(int node) {
    return parents.getInt(node);
  }

  /**
   * The node at each position of a metric's index. An inclusive metric keeps the children of a node
   * together, and takes the parents in pre-order.
   */
  int[] order(boolean inclusive) {
    if (!inclusive) {
      return IntStream.range(0, size()).toArray();
    }
    IntArrayList order = new IntArrayList(size());
    for (int node = 0; node < size(); node++) {
      if (parent(node) == NONE) {
        order.add(node);
      }
      order.addAll(children.get(node));
    }
    return order.toIntArray();
  }
}
