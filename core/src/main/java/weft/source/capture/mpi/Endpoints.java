package weft.source.capture.mpi;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Address;
import weft.source.capture.transport.UpperLayer;
import weft.table.EndpointRow;
import weft.table.RowSink;
import weft.table.TimeRange;

/** Numbers and writes the endpoints: the ranks of each job, then addresses as they are needed. */
final class Endpoints {
  private record Member(int rank, Address address) {}

  private final RowSink sink;
  private final TimeRange span;
  private final UcxSetup setup;
  private final Map<Peer, Integer> ranks = new HashMap<>();
  private final Map<Address, Integer> addresses = new HashMap<>();
  private int count;

  Endpoints(RowSink sink, TimeRange span, UcxSetup setup) {
    this.sink = sink;
    this.span = span;
    this.setup = setup;
  }

  void addRanks(Job job, String name) {
    List<Peer> processes =
        job.tracks().stream()
            .flatMap(track -> List.of(track.sender().root(), track.receiver().root()).stream())
            .filter(Peer::hasRank)
            .distinct()
            .sorted(Comparator.comparingInt(Peer::rank))
            .toList();
    Map<Member, Integer> ids = new HashMap<>();
    for (Peer process : processes) {
      Member member = new Member(process.rank(), process.address());
      ranks.put(
          process,
          ids.computeIfAbsent(member, first -> write(name, first.rank(), first.address())));
    }
  }

  boolean areRanks(Track track) {
    return ranks.containsKey(track.sender().root()) && ranks.containsKey(track.receiver().root());
  }

  UpperLayer.Ends of(Track track) {
    // Another program may have been given a queue pair number that an MPI process had before.
    return track.isMpi()
        ? new UpperLayer.Ends(of(track.sender()), of(track.receiver()))
        : new UpperLayer.Ends(of(track.flow().source()), of(track.flow().destination()));
  }

  private int of(Peer process) {
    Integer id = ranks.get(process.root());
    return id == null ? of(process.address()) : id;
  }

  private int of(Address address) {
    return addresses.computeIfAbsent(address, first -> write(null, null, address));
  }

  private int write(@Nullable String job, @Nullable Integer rank, Address address) {
    sink.add(
        new EndpointRow(
            count,
            job,
            rank,
            setup.hostOf(address),
            address.text(),
            null,
            null,
            span.startNs(),
            span.endNs(),
            null,
            null));
    return count++;
  }
}
