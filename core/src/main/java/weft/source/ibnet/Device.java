package weft.source.ibnet;

import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.table.NodeRow;

/** A switch or an adapter, put together from all lines that mention it. */
final class Device {
  /** What firmware and drivers call an adapter until the host writes its name there. */
  private static final Pattern VENDOR_DEFAULT =
      Pattern.compile(
          "(MT\\d{4,5}\\s.*(ConnectX|InfiniHost|Connect-?IB|BlueField)|(Mellanox|NVIDIA|QLogic|Intel|Voltaire)(\\s+(?!HCA-|mlx\\d|qib\\d|hfi1_)|$)"
              + "|ConnectX|InfiniPath|HCA-\\d+$|mlx\\d_\\d+$|qib\\d+$|hfi1_\\d+$|\\(none\\)|.*Mellanox Technologies|.*Aggregation Node).*");

  private final Port first;

  /** The connected ports, by number. */
  final Map<Integer, Port> ports = new TreeMap<>();

  Device(Port first) {
    this.first = first;
  }

  boolean isSwitch() {
    return first.onSwitch();
  }

  /** Keeps the mention that has the port's LID and GUID, since not all do. */
  void see(Port port) {
    ports.merge(
        port.number(), port, (old, fresh) -> old.lid() == 0 || old.portGuid() == 0 ? fresh : old);
  }

  /** The node's, or where the input lacks that, its first port's. 0 if it has neither. */
  long guid() {
    return first.nodeGuid() != 0 ? first.nodeGuid() : lowestPort().portGuid();
  }

  String key() {
    return guid() == 0 ? "lid-" + first.lid() : "0x" + HexFormat.of().toHexDigits(guid());
  }

  NodeRow row(Map<Long, String> names) {
    String name = name(names);
    String host =
        isSwitch() || name.isEmpty() || VENDOR_DEFAULT.matcher(name).matches()
            ? null
            : name.split("\\s", 2)[0];
    int lid =
        ports.values().stream().mapToInt(Port::lid).filter(l -> l > 0).min().orElse(first.lid());
    return new NodeRow(
        key(),
        isSwitch() ? NodeRow.SWITCH : NodeRow.ADAPTER,
        name.isEmpty() ? null : name,
        host,
        guid() == 0 ? null : key(),
        known(lid));
  }

  static @Nullable Integer known(int lid) {
    return lid == 0 ? null : lid;
  }

  /**
   * A map has node GUIDs, and adapters with several ports count their ports' GUIDs up from that.
   */
  private String name(Map<Long, String> names) {
    Port port = lowestPort();
    long likely = first.nodeGuid() != 0 ? port.portGuid() : port.portGuid() - port.number();
    return names.getOrDefault(guid(), names.getOrDefault(likely, first.description()));
  }

  private Port lowestPort() {
    return ports.isEmpty() ? first : ports.values().iterator().next();
  }
}
