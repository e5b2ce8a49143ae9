package weft.source.recording;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.hosts.RankSet;
import weft.table.EndpointRow;
import weft.table.RowSink;
import weft.units.Human;

/** Sorts processes into MPI worlds, and numbers those that become endpoints. */
final class Endpoints {
  /** Below this, a process beside an MPI job that only reads is a shell or the like. */
  private static final long NOTABLE_READ_BYTES = 1 << 20;

  private record Launch(String jobKey, int size) {}

  private final List<RecordedProcess> processes;
  private final List<World> worlds = new ArrayList<>();
  private final Map<RecordedProcess, World> worldOf = new HashMap<>();
  private final Map<RecordedProcess, Integer> ids = new HashMap<>();
  private final Set<RecordedProcess> notable = new HashSet<>();
  private final Communicators communicators = new Communicators();
  private int count;
  private long messagesAbroad;

  /** Launches that look alike are told apart by order: a rank's k-th start is in the k-th world. */
  Endpoints(List<RecordedProcess> processes) {
    this.processes = processes;
    Map<Launch, List<World>> launches = new HashMap<>();
    Map<Launch, Map<Integer, Integer>> starts = new HashMap<>();
    for (RecordedProcess process : processes) {
      Definitions.Rank rank = process.definitions().rank();
      if (rank != null) {
        Launch launch = new Launch(rank.jobKey(), rank.size());
        List<World> alike = launches.computeIfAbsent(launch, key -> new ArrayList<>());
        int start =
            starts
                .computeIfAbsent(launch, key -> new HashMap<>())
                .merge(rank.rank(), 1, Integer::sum);
        if (start > alike.size()) {
          alike.add(newWorld(rank.size()));
        }
        World world = alike.get(start - 1);
        world.ranks().put(rank.rank(), process);
        worldOf.put(process, world);
        ids.put(process, world.firstEndpoint() + rank.rank());
      }
    }
    worlds.forEach(communicators::add);
  }

  /** The endpoint of a process that is a rank. */
  Optional<Integer> rankOf(RecordedProcess process) {
    return worldOf.containsKey(process) ? idOf(process) : Optional.empty();
  }

  Optional<Integer> idOf(RecordedProcess process) {
    return Optional.ofNullable(ids.get(process));
  }

  @Nullable String jobOf(RecordedProcess process) {
    World world = worldOf.get(process);
    return world == null ? null : world.job();
  }

  Communicators.Local communicatorsOf(RecordedProcess process) {
    return communicators.of(process);
  }

  /** Notes what the survey found of a process. */
  void surveyed(RecordedProcess process, long bytesRead, long bytesWritten, long abroad) {
    messagesAbroad += abroad;
    if (worlds.isEmpty() || isNotable(bytesRead, bytesWritten)) {
      notable.add(process);
    }
  }

  /** Whether a process without a rank is worth showing beside an MPI job. */
  static boolean isNotable(long bytesRead, long bytesWritten) {
    return bytesWritten > 0 || bytesRead >= NOTABLE_READ_BYTES;
  }

  /** Makes endpoints of the processes without a rank whose I/O is worth showing. */
  void numberTheRest() {
    for (RecordedProcess process : processes) {
      if (notable.contains(process) && !process.threads().isEmpty() && !ids.containsKey(process)) {
        ids.put(process, count++);
      }
    }
  }

  /** Writes the communicators, the ranks that were not recorded, and warnings about the ranks. */
  void writeTheRest(RowSink sink) {
    communicators.write(sink);
    for (World world : worlds) {
      List<Integer> missing =
          IntStream.range(0, world.size())
              .filter(r -> !world.ranks().containsKey(r))
              .boxed()
              .toList();
      for (int rank : missing) {
        int id = world.firstEndpoint() + rank;
        sink.add(
            new EndpointRow(id, world.job(), rank, null, null, null, null, null, null, null, null));
      }
      if (!missing.isEmpty()) {
        sink.warn(
            describe(world, missing, "not recorded")
                + ". The usual causes: the launcher resets LD_PRELOAD (put weft-exec before the"
                + " program), Weft or the output folder is not on a file system that all hosts"
                + " share, the program is linked statically, or the ranks died before MPI_Init");
      }
      List<Integer> cutShort =
          world.ranks().entrySet().stream()
              .filter(entry -> !entry.getValue().finished())
              .map(Map.Entry::getKey)
              .toList();
      if (!cutShort.isEmpty()) {
        sink.warn(
            describe(world, cutShort, "cut short or still running") + "; 'weft info' shows where");
      }
    }
    if (messagesAbroad > 0) {
      sink.warn(
          "left out %s whose peer is unknown or in another MPI world, as after MPI_Comm_spawn"
              .formatted(Human.count(messagesAbroad, "message")));
    }
  }

  private World newWorld(int size) {
    World world = new World(String.valueOf(worlds.size() + 1), count, size);
    count = Math.addExact(count, size);
    worlds.add(world);
    return world;
  }

  private String describe(World world, List<Integer> ranks, String state) {
    String list = RankSet.of(ranks).toString();
    return "%d of %s%s %s %s (%s)"
        .formatted(
            ranks.size(),
            Human.count(world.size(), "rank"),
            worlds.size() > 1 ? " of job " + world.job() : "",
            ranks.size() == 1 ? "was" : "were",
            state,
            list.length() > 60 ? list.substring(0, list.lastIndexOf(',', 60)) + ",..." : list);
  }
}
