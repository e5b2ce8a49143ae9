package weft.source.otf2;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sorts a trace's locations into processes. A rank's endpoint is its rank; the others follow. */
final class Processes {
  private static final int TYPE_METRIC = 3;
  private static final int MAX_TREE_DEPTH = 64;

  private Processes() {}

  static List<TracedProcess> of(Definitions definitions) {
    List<List<Definitions.Location>> members = new ArrayList<>();
    Map<Integer, List<Definitions.Location>> byGroup = new HashMap<>();
    Map<Long, Definitions.Location> left = new LinkedHashMap<>(definitions.locations);
    int ranks = definitions.groups.world.size();
    for (int rank = 0; rank < ranks; rank++) {
      List<Definitions.Location> own = new ArrayList<>();
      members.add(own);
      Definitions.Location main = left.remove(definitions.groups.world.getLong(rank));
      if (main != null) {
        own.add(main);
        byGroup.putIfAbsent(main.group(), own);
      }
    }
    for (Definitions.Location location : left.values()) {
      Definitions.LocationGroup group = definitions.locationGroups.get(location.group());
      boolean created = group != null && group.creator() != Definitions.UNDEFINED;
      List<Definitions.Location> own =
          byGroup.computeIfAbsent(
              group != null && created ? group.creator() : location.group(),
              key -> new ArrayList<>());
      if (own.isEmpty()) {
        members.add(own);
      }
      own.add(location);
    }
    List<TracedProcess> processes = new ArrayList<>();
    int endpoints = 0;
    for (List<Definitions.Location> own : members) {
      Integer rank = processes.size() < ranks ? processes.size() : null;
      boolean runs = rank != null || !own.stream().allMatch(Processes::isSampler);
      processes.add(
          process(definitions, runs ? endpoints++ : TracedProcess.NO_ENDPOINT, rank, own));
    }
    return processes;
  }

  static boolean isSampler(Definitions.Location location) {
    return location.type() == TYPE_METRIC;
  }

  private static TracedProcess process(
      Definitions definitions,
      int endpoint,
      @Nullable Integer rank,
      List<Definitions.Location> own) {
    Definitions.LocationGroup group =
        own.isEmpty() ? null : definitions.locationGroups.get(own.get(0).group());
    Definitions.TreeNode node = group == null ? null : hostNode(definitions, group.treeNode());
    String name = node == null ? "" : definitions.text(node.name());
    if (node == null || name.isEmpty()) {
      return new TracedProcess(endpoint, rank, null, null, own);
    }
    // EZTrace's tree is one node, which has the program's name for a name and for a class.
    return name.equals(definitions.text(node.kind()))
        ? new TracedProcess(endpoint, rank, null, Regions.baseName(name), own)
        : new TracedProcess(endpoint, rank, name.replaceFirst("^node ", ""), null, own);
  }

  /** The nearest node above a process that is marked as a host, or else the nearest of all. */
  private static Definitions.@Nullable TreeNode hostNode(Definitions definitions, int nearest) {
    int id = nearest;
    for (int depth = 0; depth < MAX_TREE_DEPTH; depth++) {
      Definitions.TreeNode node = definitions.treeNodes.get(id);
      if (node == null) {
        break;
      }
      if (definitions.sharedMemoryNodes.contains(id)
          || definitions.text(node.kind()).equals("node")) {
        return node;
      }
      id = node.parent();
    }
    return definitions.treeNodes.get(nearest);
  }
}
