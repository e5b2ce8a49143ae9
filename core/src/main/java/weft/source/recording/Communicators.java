package weft.source.recording;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.source.recording.Definitions.Members;
import weft.table.CommunicatorRow;
import weft.table.RowSink;

/**
 * Finds which of the ranks' communicators are one and the same. Members create theirs in the same
 * order, so a communicator is the n-th with its parent and its members.
 */
final class Communicators {
  /** The groups in an order that both sides of an intercommunicator agree on. */
  private record Shape(int parent, List<Members> first, List<Members> second) {}

  private record Identity(Shape shape, int ordinal) {}

  /** Endpoints by position; NONE for a member of another world. */
  private record Shared(int id, IntList first, IntList second) {}

  /** A communicator from one side. */
  private record View(Shape shape, Shared shared, IntList peers, boolean swapped) {}

  /** A process's own numbers for communicators, and what they stand for. */
  static final class Local {
    private final Int2ObjectOpenHashMap<View> views = new Int2ObjectOpenHashMap<>(2);
    private int lastComm = Records.NONE;
    private @Nullable View last;

    /** The id in the run, or NONE. */
    int id(int comm) {
      View view = view(comm);
      return view == null ? Records.NONE : view.shared().id();
    }

    /** The endpoint that a position addresses, or NONE. */
    int peer(int comm, int position) {
      View view = view(comm);
      return view == null || position < 0 || position >= view.peers().size()
          ? Records.NONE
          : view.peers().getInt(position);
    }

    private @Nullable View view(int comm) {
      if (comm != lastComm || last == null) {
        lastComm = comm;
        last = views.get(comm);
      }
      return last;
    }
  }

  private final List<Shared> all = new ArrayList<>();
  private final Map<RecordedProcess, Local> locals = new HashMap<>();

  void add(World world) {
    Map<Identity, Shared> known = new HashMap<>();
    Map<List<Members>, IntList> groups = new HashMap<>();
    for (RecordedProcess process : world.ranks().values()) {
      Local local = new Local();
      Map<Shape, Integer> ordinals = new HashMap<>();
      for (Definitions.Comm comm : process.definitions().comms()) {
        View parent = local.views.get(comm.parent());
        boolean duplicate = comm.local().isEmpty() && parent != null;
        boolean swapped = duplicate ? parent.swapped() : isSwapped(comm);
        int parentId = local.id(comm.parent());
        Shape shape =
            duplicate
                ? new Shape(parentId, parent.shape().first(), parent.shape().second())
                : swapped
                    ? new Shape(parentId, comm.remote(), comm.local())
                    : new Shape(parentId, comm.local(), comm.remote());
        Shared shared =
            known.computeIfAbsent(
                new Identity(shape, ordinals.merge(shape, 1, Integer::sum)),
                identity -> share(shape, world, groups));
        IntList peers = swapped || shared.second().isEmpty() ? shared.first() : shared.second();
        local.views.put(comm.id(), new View(shape, shared, peers, swapped));
      }
      locals.put(process, local);
    }
  }

  Local of(RecordedProcess process) {
    Local local = locals.get(process);
    return local == null ? new Local() : local;
  }

  void write(RowSink sink) {
    for (Shared comm : all) {
      List<IntList> sides = List.of(comm.first(), comm.second());
      for (int side = 0; side < sides.size(); side++) {
        for (int position = 0; position < sides.get(side).size(); position++) {
          int endpoint = sides.get(side).getInt(position);
          if (endpoint != Records.NONE) {
            Integer sideOrNull = comm.second().isEmpty() ? null : side;
            sink.add(new CommunicatorRow(comm.id(), position, endpoint, sideOrNull));
          }
        }
      }
    }
  }

  private static boolean isSwapped(Definitions.Comm comm) {
    return !comm.local().isEmpty()
        && !comm.remote().isEmpty()
        && comm.remote().get(0).first() < comm.local().get(0).first();
  }

  private Shared share(Shape shape, World world, Map<List<Members>, IntList> groups) {
    Shared shared =
        new Shared(
            all.size(),
            groups.computeIfAbsent(shape.first(), group -> endpoints(group, world)),
            groups.computeIfAbsent(shape.second(), group -> endpoints(group, world)));
    all.add(shared);
    return shared;
  }

  private static IntList endpoints(List<Members> group, World world) {
    IntList endpoints = new IntArrayList();
    for (Members members : group) {
      for (long i = 0; i < members.count(); i++) {
        long rank = members.first() + i * members.stride();
        boolean here = rank >= 0 && rank < world.size();
        endpoints.add(here ? world.firstEndpoint() + (int) rank : Records.NONE);
      }
    }
    return endpoints;
  }
}
