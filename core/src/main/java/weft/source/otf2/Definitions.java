package weft.source.otf2;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The global definitions of a trace, by their ids. An id that nothing defines is no error. */
final class Definitions {
  static final int UNDEFINED = -1;

  private static final int CLOCK = 5;
  private static final int STRING = 10;
  private static final int ATTRIBUTE = 11;
  private static final int TREE_NODE = 12;
  private static final int LOCATION_GROUP = 13;
  private static final int LOCATION = 14;
  private static final int REGION = 15;
  private static final int GROUP = 18;
  private static final int METRIC_MEMBER = 19;
  private static final int METRIC_CLASS = 20;
  private static final int METRIC_INSTANCE = 21;
  private static final int COMM = 22;
  private static final int WINDOW = 24;
  private static final int TREE_NODE_DOMAIN = 27;
  private static final int SOURCE_LINE = 33;
  private static final int CALLING_CONTEXT = 34;
  private static final int FILE = 38;
  private static final int DIRECTORY = 39;
  private static final int HANDLE = 40;
  private static final int INTERCOMM = 43;

  /** The last type of OTF2 3.0. */
  private static final int LAST_KNOWN = INTERCOMM;

  private static final int SHARED_MEMORY = 1;

  record TreeNode(int name, int kind, int parent) {}

  /** A process, or an accelerator's context that the group {@code creator} made. */
  record LocationGroup(int treeNode, int creator) {}

  /** What has a file of events: a thread, an accelerator's stream or a sampler of metrics. */
  record Location(long id, int name, int type, long events, int group) {}

  record Code(int name, int file, int line, int role, int paradigm) {}

  record SourceLine(int file, int line) {}

  record Context(int region, int sourceLine, int parent) {}

  record Handle(int name, int file) {}

  final Map<Integer, Integer> attributeNames = new HashMap<>();
  final Map<Integer, TreeNode> treeNodes = new HashMap<>();
  final Set<Integer> sharedMemoryNodes = new HashSet<>();
  final Map<Integer, LocationGroup> locationGroups = new HashMap<>();
  final Map<Long, Location> locations = new LinkedHashMap<>();
  final Map<Integer, Code> regions = new HashMap<>();
  final Map<Integer, SourceLine> sourceLines = new HashMap<>();
  final Map<Integer, Context> contexts = new HashMap<>();
  final Groups groups = new Groups();
  final Map<Integer, Integer> windowComms = new HashMap<>();
  @Nullable Clock clock;
  long unknownRecords;

  private final Int2ObjectMap<String> strings = new Int2ObjectOpenHashMap<>();
  private final Map<Integer, Integer> fileNames = new HashMap<>();
  private final Map<Integer, Handle> handles = new HashMap<>();
  private final Map<Integer, Integer> memberNames = new HashMap<>();
  private final Map<Integer, List<Integer>> metricMembers = new HashMap<>();
  private final Map<Integer, Integer> metricClasses = new HashMap<>();

  /** Keeps what came before a failure. */
  void read(Records in) throws IOException {
    for (int type = in.next(); type != Records.END; type = in.next()) {
      in.sized();
      define(type, in);
    }
  }

  /** Empty if undefined. */
  String text(int string) {
    return strings.getOrDefault(string, "");
  }

  @Nullable String file(int file) {
    String name = text(fileNames.getOrDefault(file, UNDEFINED));
    return name.isEmpty() ? null : name;
  }

  /** EZTrace defines no files, and names the handle instead. */
  @Nullable String fileOfHandle(int id) {
    Handle handle = handles.get(id);
    if (handle == null) {
      return null;
    }
    String file = file(handle.file());
    return file != null || text(handle.name()).isEmpty() ? file : text(handle.name());
  }

  /** The names of the values that an event of this metric holds. */
  List<String> metricNames(int metric) {
    return metricMembers
        .getOrDefault(metricClasses.getOrDefault(metric, metric), List.of())
        .stream()
        .map(member -> text(memberNames.getOrDefault(member, UNDEFINED)))
        .toList();
  }

  private void define(int type, Records in) throws Damage {
    switch (type) {
      case CLOCK -> clock = Clock.read(in);
      case STRING -> strings.put(in.id(), in.text());
      case ATTRIBUTE -> attributeNames.put(in.id(), in.id());
      case TREE_NODE -> treeNodes.put(in.id(), new TreeNode(in.id(), in.id(), in.id()));
      case TREE_NODE_DOMAIN -> {
        int node = in.id();
        if (in.octet() == SHARED_MEMORY) {
          sharedMemoryNodes.add(node);
        }
      }
      case LOCATION_GROUP -> locationGroups.put(in.id(), locationGroup(in));
      case LOCATION -> {
        long id = in.number();
        locations.put(id, new Location(id, in.id(), in.octet(), in.number(), in.id()));
      }
      case REGION -> regions.put(in.id(), code(in));
      case GROUP -> groups.defineGroup(in);
      case COMM -> groups.defineComm(in, false);
      case INTERCOMM -> groups.defineComm(in, true);
      case WINDOW -> windowComms.put(in.id(), afterName(in));
      case METRIC_MEMBER -> memberNames.put(in.id(), in.id());
      case METRIC_CLASS -> metricMembers.put(in.id(), members(in));
      case METRIC_INSTANCE -> metricClasses.put(in.id(), in.id());
      case SOURCE_LINE -> sourceLines.put(in.id(), new SourceLine(in.id(), in.id()));
      case CALLING_CONTEXT -> contexts.put(in.id(), new Context(in.id(), in.id(), in.id()));
      case FILE, DIRECTORY -> fileNames.put(in.id(), in.id());
      case HANDLE -> handles.put(in.id(), new Handle(in.id(), in.id()));
      default -> unknownRecords += type > LAST_KNOWN ? 1 : 0;
    }
  }

  private static int afterName(Records in) throws Damage {
    in.id();
    return in.id();
  }

  private static LocationGroup locationGroup(Records in) throws Damage {
    in.id(); // name
    in.octet(); // type
    return new LocationGroup(in.id(), in.hasMore() ? in.id() : UNDEFINED);
  }

  private static Code code(Records in) throws Damage {
    int name = in.id();
    in.id(); // description
    in.octet(); // what OTF2 1.0 had for role and paradigm
    int file = in.id();
    int line = in.id();
    in.id(); // last line
    if (!in.hasMore()) {
      return new Code(name, file, line, UNDEFINED, UNDEFINED);
    }
    in.id(); // mangled name
    return new Code(name, file, line, in.octet(), in.octet());
  }

  private static List<Integer> members(Records in) throws Damage {
    List<Integer> members = new ArrayList<>();
    for (int left = in.octet(); left > 0; left--) {
      members.add(in.id());
    }
    return members;
  }
}
