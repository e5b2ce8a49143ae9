package weft.source.otf2;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.table.CommunicatorRow;
import weft.table.RowSink;

/** Numbers the communicators that events name, in the order of their first use. The world is 0. */
final class Communicators {
  private static final int SHARED = -1;

  /** {@code owner} tells apart the ranks' MPI_COMM_SELF, which have one definition. */
  private record Key(int definition, int owner) {}

  private record Numbered(int id, LongList first, @Nullable LongList second) {}

  private final Groups groups;
  private final LongList world = new LongArrayList();
  private final Map<Key, Optional<Numbered>> used = new HashMap<>();
  private final List<Numbered> numbered = new ArrayList<>();

  Communicators(Groups groups) {
    this.groups = groups;
    IntStream.range(0, groups.world.size()).forEach(world::add);
    Numbered all = new Numbered(0, world, null);
    numbered.add(all);
    groups.comms.entrySet().stream()
        .filter(comm -> comm.getValue().other() == null)
        .filter(comm -> ranks(comm.getValue().group(), SHARED).equals(world))
        .findFirst()
        .ifPresent(comm -> used.put(new Key(comm.getKey(), SHARED), Optional.of(all)));
  }

  /** Empty if it is not defined, or not MPI's, or the endpoint is not in it. */
  Optional<Communicator> of(int definition, int endpoint) {
    Groups.Comm comm = groups.comms.get(definition);
    if (comm == null) {
      return Optional.empty();
    }
    return used.computeIfAbsent(
            new Key(definition, comm.group().self() ? endpoint : SHARED),
            key -> number(comm, endpoint))
        .flatMap(found -> seenBy(endpoint, found, comm.group().global()));
  }

  void write(RowSink sink) {
    for (Numbered comm : numbered) {
      LongList second = comm.second();
      write(comm.id(), comm.first(), second == null ? null : 0, sink);
      if (second != null) {
        write(comm.id(), second, 1, sink);
      }
    }
  }

  private static void write(int id, LongList ranks, @Nullable Integer side, RowSink sink) {
    for (int position = 0; position < ranks.size(); position++) {
      sink.add(new CommunicatorRow(id, position, (int) ranks.getLong(position), side));
    }
  }

  private Optional<Numbered> number(Groups.Comm comm, int endpoint) {
    Groups.Group other = comm.other();
    LongList first = ranks(comm.group(), endpoint);
    LongList second = other == null ? null : ranks(other, endpoint);
    if (!areRanks(first) || (second != null && !areRanks(second))) {
      return Optional.empty();
    }
    Numbered next = new Numbered(numbered.size(), first, second);
    numbered.add(next);
    return Optional.of(next);
  }

  private LongList ranks(Groups.Group group, int endpoint) {
    if (group.self()) {
      return LongList.of(endpoint);
    }
    return group.global() && group.ranks().isEmpty() ? world : group.ranks();
  }

  private boolean areRanks(LongList ranks) {
    return !ranks.isEmpty() && ranks.longStream().allMatch(r -> r >= 0 && r < world.size());
  }

  private static Optional<Communicator> seenBy(int endpoint, Numbered comm, boolean global) {
    LongList second = comm.second();
    int position = Communicator.find(comm.first(), endpoint);
    LongList peers = second == null ? comm.first() : second;
    if (position < 0 && second != null) {
      position = Communicator.find(second, endpoint);
      peers = comm.first();
    }
    return position < 0
        ? Optional.empty()
        : Optional.of(new Communicator(comm.id(), position, peers, second != null, global));
  }
}
