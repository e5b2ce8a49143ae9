package weft.topology;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.units.Human;

/** What the analyses ask of a fabric's channels. */
public final class Links {
  private Links() {}

  /** As in {@code 32 Gb/s}. */
  public static String rate(double bitsPerSecond) {
    return Human.number(bitsPerSecond).replaceFirst("\\p{Alpha}?$", " $0b/s");
  }

  static boolean joinsSwitches(Fabric fabric, Channel channel) {
    return fabric.level(channel.node()) > 0 && fabric.level(channel.peer()) > 0;
  }

  /** By switch: its channels to the level above. */
  static Map<Integer, List<Channel>> uplinks(Fabric fabric) {
    return fabric.channels().stream()
        .filter(c -> joinsSwitches(fabric, c) && fabric.level(c.peer()) > fabric.level(c.node()))
        .collect(Collectors.groupingBy(Channel::node, TreeMap::new, Collectors.toList()));
  }

  static String name(Fabric fabric, int node) {
    return fabric.nodes().get(node).name();
  }
}
