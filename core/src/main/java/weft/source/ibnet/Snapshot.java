package weft.source.ibnet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.fabric.Speed;
import weft.table.LinkRow;

/** The wiring that one file shows. The tools list each cable from both of its ends. */
final class Snapshot {
  private record Socket(Device device, int port) {}

  private record Cable(Socket from, Socket to, int lanes, @Nullable Speed speed) {}

  private final Map<List<Object>, Device> devices = new LinkedHashMap<>();
  private final Map<Long, Device> byPortGuid = new HashMap<>();
  private final Map<Socket, Cable> plugged = new HashMap<>();
  private final List<Cable> cables = new ArrayList<>();
  private final Set<Socket> listed = new HashSet<>();

  Device add(Port port) {
    if (port.nodeGuid() != 0 || port.portGuid() == 0) {
      return device(port);
    }
    // A host may change its description while the fabric is walked.
    return byPortGuid.computeIfAbsent(port.portGuid(), guid -> device(port));
  }

  private Device device(Port port) {
    return devices.computeIfAbsent(identity(port), key -> new Device(port));
  }

  /** Returns false for a cable that contradicts an earlier one, and leaves it out. */
  boolean connect(Port from, Port to, int lanes, @Nullable Speed speed) {
    Socket near = new Socket(add(from), from.number());
    Socket far = new Socket(add(to), to.number());
    Cable known = plugged.get(near);
    if (near.equals(far)
        || near.port == 0
        || far.port == 0
        || !Objects.equals(known, plugged.get(far))) {
      return false;
    }
    near.device.see(from);
    far.device.see(to);
    listed.add(near);
    if (known == null) {
      boolean turn = from.onSwitch() && !to.onSwitch();
      Cable cable = new Cable(turn ? far : near, turn ? near : far, lanes, speed);
      cables.add(cable);
      plugged.put(near, cable);
      plugged.put(far, cable);
    }
    return true;
  }

  Collection<Device> devices() {
    return devices.values();
  }

  /** Cables whose other end has no line: a sign that the file is not whole. */
  long oneSided() {
    return cables.stream().filter(c -> !listed.contains(c.from) || !listed.contains(c.to)).count();
  }

  List<LinkRow> links() {
    return cables.stream().map(Snapshot::row).toList();
  }

  /** The ports of switches that have a cable, and its rate: the same in every format. */
  Set<String> fingerprint() {
    return plugged.entrySet().stream()
        .filter(entry -> entry.getKey().device.isSwitch())
        .map(
            e ->
                e.getKey().device.key()
                    + " "
                    + e.getKey().port
                    + " "
                    + e.getValue().lanes
                    + e.getValue().speed)
        .collect(Collectors.toSet());
  }

  private static LinkRow row(Cable cable) {
    Port near = cable.from.device.ports.get(cable.from.port);
    return new LinkRow(
        cable.from.device.key(),
        cable.from.port,
        cable.to.device.key(),
        cable.to.port,
        cable.speed == null || cable.lanes == 0 ? null : cable.speed.bitsPerSecond(cable.lanes),
        cable.lanes == 0 ? null : cable.lanes,
        near == null ? null : Device.known(near.lid()));
  }

  /** Without a node GUID, the ports of one adapter are told by GUIDs that count up with them. */
  private static List<Object> identity(Port port) {
    if (port.nodeGuid() != 0) {
      return List.of(port.nodeGuid());
    }
    return port.portGuid() == 0
        ? List.of("lid", port.lid())
        : List.of(port.portGuid() - port.number(), port.description());
  }
}
