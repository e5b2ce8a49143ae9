package weft.merge;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import weft.source.Exchanges;
import weft.source.HostClocks;
import weft.table.RowSink;

/** Takes one source's survey, and makes of it the aligned clocks and the matched messages. */
public final class Merger implements Exchanges, AutoCloseable {
  private final Path scratch;
  private final Matcher matcher;
  private final Syncs syncs;
  private final SortedMap<Integer, String> hostOfEndpoint = new TreeMap<>();
  private boolean severalHosts;

  /** Keeps what does not fit in memory in the folder {@code scratch}, until closed. */
  public Merger(Path scratch) {
    this(scratch, Sorter.CHUNK_RECORDS);
  }

  Merger(Path scratch, int chunkRecords) {
    this.scratch = scratch;
    matcher = new Matcher(scratch, chunkRecords);
    syncs = new Syncs(scratch, chunkRecords);
  }

  @Override
  public void endpoint(int endpoint, String host) {
    hostOfEndpoint.put(endpoint, host);
    severalHosts |= hostOfEndpoint.values().stream().limit(2).anyMatch(h -> !h.equals(host));
  }

  @Override
  public void send(Send send) {
    matcher.add(send);
  }

  @Override
  public void receive(Receive receive) {
    matcher.add(receive);
  }

  @Override
  public void skip(Skip skip) {
    matcher.add(skip);
  }

  @Override
  public void sync(Sync sync) {
    if (severalHosts) {
      syncs.add(sync);
    }
  }

  /** Aligns the clocks, and writes the surveyed messages with aligned times. */
  public HostClocks finish(RowSink sink) {
    // Hosts are numbered by their lowest endpoint, which makes host 0 the reference.
    List<String> names = new ArrayList<>();
    Map<String, Integer> numbers = new HashMap<>();
    Int2IntMap hosts = new Int2IntOpenHashMap();
    hosts.defaultReturnValue(Evidence.NO_HOST);
    hostOfEndpoint.forEach(
        (endpoint, name) -> {
          if (numbers.putIfAbsent(name, names.size()) == null) {
            names.add(name);
          }
          hosts.put(endpoint.intValue(), numbers.getOrDefault(name, 0).intValue());
        });
    ClockMap[] clocks = severalHosts ? align(hosts, names.size()) : ClockMap.identities(1);
    MessageWriter messages = new MessageWriter(hosts, clocks, sink);
    matcher.match(messages);
    messages.warnOfClamping();
    return name -> {
      Integer host = numbers.get(name);
      return host == null ? ClockMap.IDENTITY : clocks[host];
    };
  }

  @Override
  public void close() {
    try (matcher) {
      syncs.close();
    }
  }

  private ClockMap[] align(Int2IntMap hosts, int hostCount) {
    try (Evidence evidence = new Evidence(scratch, hostCount)) {
      matcher.match(
          (send, receive) -> {
            if (send != null && receive != null) {
              long endpoints = send[End.ENDPOINTS];
              evidence.addMessage(
                  hosts.get(End.high(endpoints)),
                  send[End.POST_NS],
                  hosts.get(End.low(endpoints)),
                  receive[End.DONE_NS]);
            }
          });
      syncs.forEachMeeting(hosts, hostCount, evidence::addMeeting);
      evidence.seal();
      return Alignment.of(evidence);
    }
  }
}
