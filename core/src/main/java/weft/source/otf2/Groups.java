package weft.source.otf2;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The definitions of MPI's groups and communicators. Those of other paradigms are dropped. */
final class Groups {
  private static final int PARADIGM_MPI = 4;
  private static final int ALL_RANKS = 4;
  private static final int SOME_RANKS = 5;
  private static final int SELF = 6;

  /** The same three types, as OTF2 numbered them before 1.2. */
  private static final Map<Integer, Integer> OLD_TYPES =
      Map.of(6, ALL_RANKS, 4, SOME_RANKS, 5, SELF);

  private static final int GLOBAL_MEMBERS = 1;

  /**
   * @param ranks in the world
   * @param self stands for each rank's own MPI_COMM_SELF
   * @param global events name peers by their ranks in the world
   */
  record Group(LongList ranks, boolean self, boolean global) {}

  /** {@code other} is the second side of an intercommunicator. */
  record Comm(Group group, @Nullable Group other) {}

  /** The location of each rank. */
  LongList world = LongList.of();

  final Map<Integer, Comm> comms = new LinkedHashMap<>();
  private final Map<Integer, Group> groups = new HashMap<>();

  void defineGroup(Records in) throws Damage {
    int id = in.id();
    in.id(); // name
    int type = OLD_TYPES.getOrDefault(in.octet(), Definitions.UNDEFINED);
    LongList members = new LongArrayList();
    for (int left = in.count(); left > 0; left--) {
      members.add(in.number());
    }
    boolean global = false;
    if (in.hasMore()) {
      type = in.octet();
      if (in.octet() != PARADIGM_MPI) {
        return;
      }
      global = (in.id() & GLOBAL_MEMBERS) != 0;
    }
    if (type == ALL_RANKS) {
      world = members;
      groups.put(id, new Group(LongList.of(), false, true));
    } else if (type == SOME_RANKS || type == SELF) {
      groups.put(id, new Group(members, type == SELF, global));
    }
  }

  /** EZTrace's I/O module defines communicators of one rank under ids that MPI's have too. */
  void defineComm(Records in, boolean inter) throws Damage {
    int id = in.id();
    in.id(); // name
    Group group = groups.get(in.id());
    Group other = inter ? groups.get(in.id()) : null;
    if (group != null && inter == (other != null)) {
      comms.merge(
          id,
          new Comm(group, other),
          (first, next) ->
              next.group().ranks().size() > first.group().ranks().size() ? next : first);
    }
  }
}
