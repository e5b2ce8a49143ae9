package weft.topology;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import weft.fabric.Channel;
import weft.fabric.Fabric;

/**
 * What one direction of a link carries.
 *
 * @param routes ordered pairs of terminals whose route takes it
 * @param bytesByJob empty unless runs were laid on the fabric
 */
public record LinkLoad(Channel channel, long routes, Map<String, Long> bytesByJob) {
  /** The links between switches, or with {@code hostLinks} all, by falling number of routes. */
  public static List<LinkLoad> ofRoutes(Fabric fabric, boolean hostLinks) {
    return of(fabric, Map.of())
        .filter(load -> hostLinks || Links.joinsSwitches(fabric, load.channel))
        .sorted(Comparator.comparingLong(load -> -load.routes))
        .toList();
  }

  /** By channel. */
  static Stream<LinkLoad> of(Fabric fabric, Map<Integer, Map<String, Long>> bytes) {
    long[] routes = new RouteCensus(fabric, new Islands(fabric)).routes;
    return fabric.channels().stream()
        .map(c -> new LinkLoad(c, routes[c.id()], bytes.getOrDefault(c.id(), Map.of())));
  }

  public long bytes() {
    return bytesByJob.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The time that the link needs for those bytes. */
  public double busySeconds() {
    return 8.0 * bytes() / channel.bitsPerSecond();
  }
}
