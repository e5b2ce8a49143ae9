package weft.topology;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weft.fabric.Channel;
import weft.fabric.Fabric;

/**
 * The links at which congestion starts, and the waiting links that feed them. Counters do not say
 * which packets waited, so a link feeds every link that a packet could take next.
 */
public final class CongestionTree {
  /** In place of the hops of a link that is no part of the tree. */
  public static final int OUTSIDE = -1;

  /** A link that sends for this share of the time is saturated. */
  public static final double SATURATED = 0.9;

  /** A link that lacks credit for this share of the time waits. */
  public static final double WAITING = 0.1;

  private final Fabric fabric;
  private final int[] hops;
  private final double[] waiting;

  /** The arrays hold shares of the time, by channel. */
  public CongestionTree(Fabric fabric, double[] busy, double[] waiting) {
    this.fabric = fabric;
    this.waiting = waiting.clone();
    hops = new int[busy.length];
    Arrays.fill(hops, OUTSIDE);
    Map<Integer, List<Channel>> waitingInto =
        fabric.channels().stream().filter(this::waits).collect(groupingBy(Channel::peer));
    Deque<Channel> open = new ArrayDeque<>();
    for (Channel link : fabric.channels()) {
      // A link into a host waits only for that host. A full link that holds up none does no harm.
      if (waits(link)
          ? fabric.level(link.peer()) == 0
          : busy[link.id()] >= SATURATED && !feeders(link, waitingInto).isEmpty()) {
        hops[link.id()] = 0;
        open.add(link);
      }
    }
    while (!open.isEmpty()) {
      Channel link = open.remove();
      for (Channel feeder : feeders(link, waitingInto)) {
        if (hops[feeder.id()] == OUTSIDE) {
          hops[feeder.id()] = hops[link.id()] + 1;
          open.add(feeder);
        }
      }
    }
  }

  /** From the nearest root, which has 0, or {@link #OUTSIDE}. */
  public int hops(int channel) {
    return hops[channel];
  }

  /** Those into hosts come first. */
  public List<Channel> roots() {
    return fabric.channels().stream()
        .filter(link -> hops[link.id()] == 0)
        .sorted(Comparator.comparing(link -> fabric.level(link.peer()) > 0))
        .toList();
  }

  /** Whether a root is held up by the host that it leads to, and not by its own rate. */
  public boolean isSlowHost(Channel root) {
    return waits(root);
  }

  /** The waiting links behind the roots. */
  public List<Channel> branches() {
    return fabric.channels().stream().filter(link -> hops[link.id()] > 0).toList();
  }

  public int depth() {
    return Math.max(0, Arrays.stream(hops).max().orElse(0));
  }

  /** How many links wait at a time, on average. */
  public double weight() {
    return IntStream.range(0, hops.length)
        .filter(channel -> hops[channel] != OUTSIDE)
        .mapToDouble(channel -> waiting[channel])
        .sum();
  }

  private boolean waits(Channel link) {
    return waiting[link.id()] >= WAITING;
  }

  /** No route passes through a host, turns back, or goes up again once it has gone down. */
  private List<Channel> feeders(Channel link, Map<Integer, List<Channel>> waitingInto) {
    int level = fabric.level(link.node());
    boolean up = fabric.level(link.peer()) > level;
    return waitingInto.getOrDefault(link.node(), List.of()).stream()
        .filter(feeder -> level > 0 && feeder.node() != link.peer())
        .filter(feeder -> !up || fabric.level(feeder.node()) <= level)
        .toList();
  }
}
