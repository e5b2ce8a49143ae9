package weft.source.ibnet;

import static weft.source.ibnet.Discovery.pattern;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.fabric.Speed;

/**
 * Reads the lines of iblinkinfo. Its blocks name a peer only by LID, and its -l form does not say
 * which nodes are switches, so cables are laid once all lines are in.
 */
final class LinkInfo {
  private static final String GUID = "(?:0x(\\p{XDigit}{1,16})\\s+)?";
  private static final String PORT = "(\\d{1,5})\\s+(\\d{1,3})\\[[ \\d]*\\]\\s*";
  private static final int MOST_ADAPTER_PORTS = 2;

  static final Pattern LINE =
      pattern(GUID + "(?:\"(.*?)\"\\s+)?" + PORT + "==\\((.*?)\\)==>\\s*(.*)");

  private static final Pattern HEADER =
      pattern("(?:Switch:?\\s+0x(\\p{XDigit}{1,16})|(?:CA|Router):)(.*):");
  private static final Pattern PEER = pattern(GUID + PORT + "\"(.*)\".*");
  private static final Pattern RATE = pattern("(\\d{1,2})X(?:\\s+(\\d+(?:\\.\\d+)?)\\s*Gbps)?");

  private record Line(int number, Port near, Port far, String state) {}

  private final List<Line> lines = new ArrayList<>();
  private final List<Port> listed = new ArrayList<>();
  private @Nullable Port block;

  /** Returns false for a line of this format that cannot be used. */
  boolean read(String text, int number) {
    Matcher header = HEADER.matcher(text);
    if (header.matches()) {
      block = Port.byPortGuid(header.group(1) != null, guid(header), 0, 0, header.group(2));
      return true;
    }
    if (!text.contains("==(")) {
      return true;
    }
    Matcher line = LINE.matcher(text);
    Port near = line.matches() ? near(line) : null;
    if (near == null) {
      return false;
    }
    listed.add(near);
    Matcher peer = PEER.matcher(line.group(6));
    if (peer.matches()) {
      int lid = Integer.parseInt(peer.group(2));
      Port far =
          Port.byPortGuid(false, guid(peer), lid, Integer.parseInt(peer.group(3)), peer.group(4));
      lines.add(new Line(number, near, far, line.group(5)));
      return true;
    }
    return line.group(6).startsWith("[");
  }

  void finish(Snapshot snapshot, Skipped skipped) {
    Map<List<Object>, Port> byAddress = new HashMap<>();
    listed.forEach(port -> byAddress.putIfAbsent(address(port), port));
    List<Line> resolved = new ArrayList<>();
    List<Port> all = new ArrayList<>(listed);
    for (Line line : lines) {
      Port own = line.far.portGuid() == 0 ? byAddress.get(address(line.far)) : null;
      Port far =
          own == null
              ? line.far
              : Port.byPortGuid(
                  own.onSwitch(), own.portGuid(), own.lid(), line.far.number(), own.description());
      resolved.add(new Line(line.number, line.near, far, line.state));
      all.add(far);
    }
    Set<Long> switches = switches(all);
    listed.forEach(port -> snapshot.add(typed(port, switches)));
    for (Line line : resolved) {
      Matcher rate = RATE.matcher(line.state);
      int lanes = rate.find() ? Integer.parseInt(rate.group(1)) : 0;
      Speed speed =
          lanes == 0 || rate.group(2) == null
              ? null
              : Speed.signalling(Double.parseDouble(rate.group(2)));
      speed = line.state.contains("FDR10") ? Speed.FDR10 : speed;
      if (!snapshot.connect(typed(line.near, switches), typed(line.far, switches), lanes, speed)) {
        skipped.add(line.number);
      }
    }
  }

  private @Nullable Port near(Matcher line) {
    int lid = Integer.parseInt(line.group(3));
    int number = Integer.parseInt(line.group(4));
    if (line.group(2) != null) {
      return Port.byPortGuid(false, guid(line), lid, number, line.group(2));
    }
    boolean onSwitch = line.group(1) == null;
    return block == null || block.onSwitch() != onSwitch
        ? null
        : Port.byPortGuid(
            onSwitch, onSwitch ? block.nodeGuid() : guid(line), lid, number, block.description());
  }

  /** Only a switch has one GUID and one LID for several ports. */
  private static Set<Long> switches(List<Port> ports) {
    Map<Long, Integer> firstPort = new HashMap<>();
    Set<Long> switches = new HashSet<>();
    for (Port port : ports) {
      int first = firstPort.computeIfAbsent(id(port), id -> port.number());
      if (port.onSwitch() || first != port.number() || port.number() > MOST_ADAPTER_PORTS) {
        switches.add(id(port));
      }
    }
    return switches;
  }

  private static Port typed(Port port, Set<Long> switches) {
    return Port.byPortGuid(
        switches.contains(id(port)),
        port.portGuid(),
        port.lid(),
        port.number(),
        port.description());
  }

  private static long id(Port port) {
    return port.portGuid() != 0 ? port.portGuid() : -port.lid();
  }

  /** A port that the subnet manager has not reached has no LID yet. */
  private static List<Object> address(Port port) {
    boolean assigned = port.lid() > 0 && port.lid() < 0xffff;
    return assigned ? List.of(port.lid()) : List.of(port.description(), port.number());
  }

  private static long guid(Matcher match) {
    return match.group(1) == null ? 0 : Port.guid(match.group(1));
  }
}
