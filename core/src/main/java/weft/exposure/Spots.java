package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.fabric.Channel;
import weft.fabric.Fabric;

/**
 * Numbers the places that events and jobs can share: hosts, what encloses them, switches and the
 * cables between those. An event lies at exactly one spot, and a job covers many. Not thread-safe.
 */
final class Spots {
  /** Of the events that name no place. Every job meets them, so no cover lists it. */
  static final int EVERYWHERE = 0;

  private static final int FIRST_SWITCH = 1;

  private record Port(int node, int number) {}

  private final Layout layout;
  private final @Nullable Fabric fabric;
  private final @Nullable Routes routes;
  private final BitSet hosts = new BitSet();
  private final Map<String, Integer> named = new HashMap<>();
  private final Map<String, Integer> fabricNodes = new HashMap<>();
  private final Map<Port, Channel> channels = new HashMap<>();

  /** By host: itself, what encloses it, and its leaves. */
  private final int[][] ofHost;

  /** By channel: the switch that it leads to. */
  private final int[] ofPeer;

  private final int firstCable;
  private final int firstNamed;
  private final BitSet unmapped = new BitSet();
  private final BitSet eventful = new BitSet();

  /** By each spot that a job can cover: the number of the last cover that held it. */
  private final int[] lastCover;

  private int covers;
  private boolean routesMatter;

  Spots(Layout layout) {
    this.layout = layout;
    fabric = layout.fabric().orElse(null);
    routes = fabric == null ? null : new Routes(fabric);
    List<Channel> all = fabric == null ? List.of() : fabric.channels();
    firstCable = FIRST_SWITCH + (fabric == null ? 0 : fabric.nodes().size());
    firstNamed = firstCable + all.size() / 2;
    for (int node = 0; fabric != null && node < fabric.nodes().size(); node++) {
      fabricNodes.put(fabric.nodeRow(node).node(), node);
    }
    all.forEach(channel -> channels.put(new Port(channel.node(), channel.port()), channel));
    ofPeer = all.stream().mapToInt(channel -> FIRST_SWITCH + channel.peer()).toArray();
    ofHost = new int[layout.schedule().hosts().size()][];
    Arrays.setAll(ofHost, this::spotsOfHost);
    lastCover = new int[firstNamed + named.size()];
  }

  int count() {
    return firstNamed + named.size();
  }

  boolean isHost(int spot) {
    return hosts.get(spot);
  }

  /** Whether it is not in the fabric, nor a host of any job, nor known to serve one. */
  boolean isUnmapped(int spot) {
    return unmapped.get(spot);
  }

  /** The spot of an event. Only spots that were given out here are part of a {@link #cover}. */
  int locate(Origin origin) {
    int spot = find(origin);
    eventful.set(spot);
    routesMatter |= spot >= FIRST_SWITCH && spot < firstNamed;
    return spot;
  }

  /** The spots at which a job can meet events, each once. */
  int[] cover(int job) {
    covers++;
    IntArrayList spots = new IntArrayList();
    IntArrayList terminals = new IntArrayList();
    layout
        .schedule()
        .forEachHost(
            job,
            host -> {
              for (int spot : ofHost[host]) {
                add(spot, spots);
              }
              terminals.addElements(terminals.size(), layout.terminals(host));
            });
    if (routes != null && routesMatter) {
      routes.forEachChannel(
          terminals,
          channel -> {
            add(firstCable + channel / 2, spots);
            add(ofPeer[channel], spots);
          });
    }
    return spots.toIntArray();
  }

  private void add(int spot, IntArrayList spots) {
    if (lastCover[spot] != covers) {
      lastCover[spot] = covers;
      if (eventful.get(spot)) {
        spots.add(spot);
      }
    }
  }

  private int[] spotsOfHost(int host) {
    String name = layout.schedule().hosts().get(host);
    IntArrayList spots = IntArrayList.of(named(Enclosures.shortName(name)));
    hosts.set(spots.getInt(0));
    Enclosures.around(name).forEach(part -> spots.add(named(part)));
    for (int terminal : layout.terminals(host)) {
      spots.add(FIRST_SWITCH + Objects.requireNonNull(fabric).leaf(terminal));
    }
    return spots.toIntArray();
  }

  private int find(Origin origin) {
    if (origin.key() == null) {
      return EVERYWHERE;
    }
    Integer node = fabricNodes.get(origin.key());
    if (fabric != null && node != null && fabric.nodes().get(node).isSwitch()) {
      Channel cable = origin.port() == null ? null : channels.get(new Port(node, origin.port()));
      if (cable == null) {
        Integer peer = known(origin.peerHost());
        return peer == null ? FIRST_SWITCH + node : peer;
      }
      String host = fabric.nodeRow(cable.peer()).host();
      return fabric.nodes().get(cable.peer()).isSwitch() || host == null
          ? firstCable + cable.id() / 2
          : named(Enclosures.shortName(host));
    }
    for (String name : Arrays.asList(origin.host(), origin.peerHost(), origin.name())) {
      Integer spot = known(name);
      if (spot != null) {
        return spot;
      }
    }
    int apart = named(origin.key() + " " + origin.port());
    unmapped.set(apart, node == null);
    return apart;
  }

  /** The spot of a job's host, or of what encloses one. */
  private @Nullable Integer known(@Nullable String name) {
    if (name == null || name.isEmpty()) {
      return null;
    }
    Integer spot = named.get(Enclosures.shortName(name));
    spot = spot != null ? spot : Enclosures.servedBy(name).map(named::get).orElse(null);
    return spot != null && spot < lastCover.length ? spot : null;
  }

  private int named(String name) {
    return named.computeIfAbsent(name, first -> count());
  }
}
