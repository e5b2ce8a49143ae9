package weft.report;

import static weft.report.Finding.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.topology.CongestionTree;
import weft.topology.LinkHistory;
import weft.units.Human;

/** The links of a simulated run over time, and their congestion trees in words. */
record Congestion(List<Slice> slices) {
  private static final int MAX_NAMED = 3;

  /**
   * The arrays go by channel. A byte each keeps the page small.
   *
   * @param busy in percent, as is {@code waiting}
   * @param hops 0 outside the tree, 1 for a root, and one more for each hop from it
   */
  @SuppressWarnings("ArrayRecordComponent") // Only serialised.
  record Slice(long startNs, long endNs, double weight, byte[] busy, byte[] waiting, byte[] hops) {}

  /** Adds what it finds to {@code findings}. */
  static Congestion of(Fabric fabric, LinkHistory history, long originNs, List<Finding> findings) {
    List<Slice> slices = new ArrayList<>();
    for (int i = 0; i < history.slices(); i++) {
      CongestionTree tree = tree(fabric, history, i);
      byte[] hops = new byte[fabric.channels().size()];
      for (int channel = 0; channel < hops.length; channel++) {
        hops[channel] = (byte) Math.min(Byte.MAX_VALUE, tree.hops(channel) + 1);
      }
      slices.add(
          new Slice(
              history.edgesNs().get(i) - originNs,
              history.edgesNs().get(i + 1) - originNs,
              tree.weight(),
              percent(history.busy(i)),
              percent(history.waiting(i)),
              hops));
    }
    int worst =
        IntStream.range(0, slices.size())
            .boxed()
            .max(Comparator.comparingDouble(i -> slices.get(i).weight()))
            .orElseThrow();
    findings.add(finding(fabric, tree(fabric, history, worst), slices.get(worst)));
    return new Congestion(slices);
  }

  private static CongestionTree tree(Fabric fabric, LinkHistory history, int slice) {
    return new CongestionTree(fabric, history.busy(slice), history.waiting(slice));
  }

  private static Finding finding(Fabric fabric, CongestionTree tree, Slice slice) {
    List<Channel> roots = tree.roots();
    if (roots.isEmpty()) {
      return Finding.note(
          "No congestion tree lasted: in no slice of about %s did a saturated link keep another waiting."
              .formatted(Finding.seconds((double) (slice.endNs() - slice.startNs()))));
    }
    List<Object> parts = new ArrayList<>();
    parts.add(
        "At its worst, from %s to %s, congestion started at %s: "
            .formatted(
                Finding.seconds((double) slice.startNs()),
                Finding.seconds((double) slice.endNs()),
                sorts(fabric, tree)));
    for (int i = 0; i < Math.min(MAX_NAMED, roots.size()); i++) {
      parts.addAll(List.of(i == 0 ? "" : ", ", code(fabric.describe(roots.get(i).id()))));
    }
    parts.add(roots.size() > MAX_NAMED ? " and " + (roots.size() - MAX_NAMED) + " more." : ".");
    List<Channel> branches = tree.branches();
    long senders = branches.stream().filter(link -> fabric.level(link.node()) == 0).count();
    if (!branches.isEmpty()) {
      parts.add(
          " It spread %s back, over %s of the %s one-way links, and held up %s."
              .formatted(
                  Human.count(tree.depth(), "hop"),
                  Human.count(branches.size()),
                  Human.count(fabric.channels().size()),
                  senders == 0 ? "no sender" : Human.count(senders, "sending adapter")));
    }
    return Finding.note(parts.toArray());
  }

  private static String sorts(Fabric fabric, CongestionTree tree) {
    List<Channel> roots = tree.roots();
    long slow = roots.stream().filter(tree::isSlowHost).count();
    long inner = roots.stream().filter(link -> fabric.level(link.peer()) > 0).count();
    long last = roots.size() - slow - inner;
    List<String> sorts = new ArrayList<>();
    if (slow > 0) {
      sorts.add(Human.count(slow, "host") + " that took data too slowly");
    }
    if (last > 0) {
      sorts.add(Human.count(last, "saturated link") + (last == 1 ? " to a host" : " to hosts"));
    }
    if (inner > 0) {
      sorts.add(Human.count(inner, "saturated link") + " between switches");
    }
    return String.join(" and ", sorts);
  }

  private static byte[] percent(double[] shares) {
    byte[] percent = new byte[shares.length];
    for (int i = 0; i < shares.length; i++) {
      percent[i] = (byte) Math.round(100 * shares[i]);
    }
    return percent;
  }
}
