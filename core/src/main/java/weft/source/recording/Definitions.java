package weft.source.recording;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A process's stream of definitions, decoded. */
final class Definitions {
  /** Above any real job, and low enough that a false size costs little. */
  private static final int MAX_RANKS = 1 << 24;

  /**
   * A place in an MPI world.
   *
   * @param leftOut by {@code --ranks}, so that only its totals are wanted
   * @param jobKey what the launcher calls the world; may be empty
   */
  record Rank(int rank, int size, boolean leftOut, String jobKey) {}

  /** A program or library as it was on disk. */
  record Binary(String path, long size, long modifiedS) {}

  record Module(long start, long end, long bias, Binary binary) {}

  /** World ranks at equal steps. {@code first} is NONE for processes of another world. */
  record Members(int count, int first, int stride) {}

  /** Both groups are empty for a duplicate of {@code parent}. */
  record Comm(int id, int parent, List<Members> local, List<Members> remote) {}

  private final Int2ObjectOpenHashMap<String> texts = new Int2ObjectOpenHashMap<>(2);
  private final List<Module> modules = new ArrayList<>();
  private final List<Members> members = new ArrayList<>();
  private final List<Comm> comms = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private int pid;
  private Block.Anchor start = new Block.Anchor(0, 0, 0);
  private String host = "";
  private String program = "";
  private @Nullable Rank rank;
  private OptionalLong exitTick = OptionalLong.empty();

  void decode(Records in) {
    while (in.hasMore()) {
      switch (in.integer()) {
        case Records.PROCESS -> {
          pid = in.integer();
          start = new Block.Anchor(in.number(), in.number(), in.number());
          host = in.text();
          program = in.text();
        }
        case Records.RANK -> {
          Rank read =
              new Rank(in.below(MAX_RANKS), in.below(MAX_RANKS), in.number() != 0, in.text());
          Records.require(read.rank() < read.size());
          rank = read;
        }
        case Records.TEXT -> texts.put(in.integer(), in.text());
        case Records.MODULE ->
            modules.add(new Module(in.number(), in.number(), in.number(), binary(in)));
        case Records.MEMBERS ->
            members.add(new Members(in.below(MAX_RANKS), in.integer() - 1, (int) in.signed()));
        case Records.COMM -> comms.add(comm(in.integer(), in.integer() - 1, in.below(MAX_RANKS)));
        case Records.WARNING -> warnings.add(in.text());
        case Records.EXIT -> exitTick = OptionalLong.of(in.number());
        default -> throw new Records.Garbled();
      }
    }
  }

  /** Drops all that grows with a process's life, and keeps who it is and whether it has ended. */
  void forgetDetails() {
    texts.clear();
    modules.clear();
    comms.clear();
    warnings.clear();
  }

  boolean hasProcess() {
    return !host.isEmpty();
  }

  int pid() {
    return pid;
  }

  Block.Anchor start() {
    return start;
  }

  String host() {
    return host;
  }

  String program() {
    return program;
  }

  @Nullable Rank rank() {
    return rank;
  }

  OptionalLong exitTick() {
    return exitTick;
  }

  @Nullable String text(int id) {
    return texts.get(id);
  }

  /** The latest, if one library took the place of another. */
  @Nullable Module moduleAt(long address) {
    for (int i = modules.size() - 1; i >= 0; i--) {
      if (modules.get(i).start() <= address && address < modules.get(i).end()) {
        return modules.get(i);
      }
    }
    return null;
  }

  /** In order of creation. */
  List<Comm> comms() {
    return comms;
  }

  List<String> warnings() {
    return warnings;
  }

  private static Binary binary(Records in) {
    long size = in.number();
    long modifiedS = in.number();
    return new Binary(in.text(), size, modifiedS);
  }

  private Comm comm(int id, int parent, int localSize) {
    Records.require(members.stream().mapToLong(Members::count).sum() <= 2L * MAX_RANKS);
    int split = 0;
    for (int seen = 0; seen < localSize && split < members.size(); split++) {
      seen += members.get(split).count();
    }
    List<Members> local = List.copyOf(members.subList(0, split));
    List<Members> remote = List.copyOf(members.subList(split, members.size()));
    members.clear();
    return new Comm(id, parent, local, remote);
  }
}
