package weft.fabric;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import weft.WeftException;

/**
 * Generates fat-trees with D-mod-k routes. Host h is terminal h. On every switch the ports that
 * lead down come first.
 */
public final class FatTree {
  private static final String PREFIX = "fat-tree:";

  private final TreeShape shape;
  private final Fabric.Builder builder = new Fabric.Builder();
  private final Tier[] tiers;
  private final int[] firstBelow;

  /** The switches of a level share their tables: one for the hosts below them, one for the rest. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Tier(int hostsBelow, char[] downPort, char[] upPort) {}

  private FatTree(TreeShape shape) {
    this.shape = shape;
    int switches = shape.leaves() + (shape.pods() + shape.leavesPerPod()) * shape.up();
    tiers = new Tier[switches];
    firstBelow = new int[switches];
  }

  /** Whether the text asks for a generated fabric, rather than naming a file. */
  public static boolean isSpec(String text) {
    return text.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  /** Builds what a text such as {@code fat-tree:radix=16,pods=16} describes. */
  public static Fabric parse(String spec) {
    if (!isSpec(spec)) {
      throw new WeftException("'" + spec + "' is not a fabric such as fat-tree:radix=16,pods=16");
    }
    TreeShape shape;
    try {
      shape = TreeShape.parse(spec.substring(PREFIX.length()));
    } catch (IllegalArgumentException e) {
      throw new WeftException(spec + ": " + e.getMessage(), e);
    }
    return new FatTree(shape).build();
  }

  private Fabric build() {
    int down = shape.down();
    Tier tier = tier(down, d -> d % down, d -> down + d % Math.max(shape.up(), 1));
    addSwitches("leaf", shape.leaves(), tier, leaf -> leaf * down);
    if (shape.levels() == 2) {
      addSpines();
    } else if (shape.levels() == 3) {
      addCores(addAggregation());
    }
    for (int host = 0; host < shape.hosts(); host++) {
      connect(builder.addHost(name("node", host, shape.hosts())), 0, host / down, host % down);
    }
    return builder.build(forwarding(tiers, firstBelow));
  }

  private void addSpines() {
    int bundle = shape.bundle();
    Tier tier = topTier();
    int first = addSwitches("spine", shape.up() / bundle, tier, spine -> 0);
    for (int leaf = 0; leaf < shape.leaves(); leaf++) {
      for (int j = 0; j < shape.up(); j++) {
        connect(leaf, shape.down() + j, first + j / bundle, leaf * bundle + j % bundle);
      }
    }
  }

  private int addAggregation() {
    int half = shape.leavesPerPod();
    int up = shape.up();
    int podHosts = half * shape.down();
    Tier tier = tier(podHosts, d -> d / shape.down() % half, d -> half + d / up % half);
    int first = addSwitches("agg", shape.pods() * up, tier, agg -> agg / up * podHosts);
    for (int leaf = 0; leaf < shape.leaves(); leaf++) {
      for (int j = 0; j < up; j++) {
        connect(leaf, shape.down() + j, first + leaf / half * up + j, leaf % half);
      }
    }
    return first;
  }

  /** A core's links into a pod end at different aggregation switches. */
  private void addCores(int firstAgg) {
    int half = shape.leavesPerPod();
    int up = shape.up();
    int bundle = shape.bundle();
    int first = addSwitches("core", up / bundle * half, topTier(), core -> 0);
    for (int agg = 0; agg < shape.pods() * up; agg++) {
      int j = agg % up;
      for (int i = 0; i < half; i++) {
        int core = first + j / bundle * half + i;
        connect(firstAgg + agg, half + i, core, agg / up * bundle + j % bundle);
      }
    }
  }

  private Tier topTier() {
    int podHosts = shape.hosts() / shape.pods();
    int bundle = shape.bundle();
    return tier(shape.hosts(), d -> d / podHosts * bundle + d % bundle, d -> 0);
  }

  private Tier tier(int hostsBelow, IntUnaryOperator down, IntUnaryOperator up) {
    return new Tier(hostsBelow, ports(down), ports(up));
  }

  private char[] ports(IntUnaryOperator index) {
    char[] ports = new char[shape.hosts()];
    IntStream.range(0, ports.length).forEach(d -> ports[d] = (char) (index.applyAsInt(d) + 1));
    return ports;
  }

  /** Returns the id of the first. */
  private int addSwitches(String prefix, int count, Tier tier, IntUnaryOperator firstHost) {
    int node = 0;
    for (int i = 0; i < count; i++) {
      node = builder.addSwitch(name(prefix, i, count));
      tiers[node] = tier;
      firstBelow[node] = firstHost.applyAsInt(i);
    }
    return node + 1 - count;
  }

  /** Takes the ports' indexes, which count from 0. */
  private void connect(int node, int index, int peer, int peerIndex) {
    builder.connect(node, index + 1, peer, peerIndex + 1, shape.bitsPerSecond());
  }

  private static Forwarding forwarding(Tier[] tiers, int[] firstBelow) {
    return (node, terminal) -> {
      Tier tier = tiers[node];
      int offset = terminal - firstBelow[node];
      return (offset >= 0 && offset < tier.hostsBelow ? tier.downPort : tier.upPort)[terminal];
    };
  }

  private static String name(String prefix, int number, int count) {
    int width = Math.max(2, String.valueOf(count - 1).length());
    String digits = String.valueOf(number);
    return prefix + "0".repeat(width - digits.length()) + digits;
  }
}
