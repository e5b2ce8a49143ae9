package weft.source.snapshot;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the columns of a table of counter samples mean. One that is absent has the index -1.
 *
 * @param names all columns, as {@link PortCounter#plain} gives them
 */
record SampleColumns(
    List<String> names,
    int time,
    int node,
    int name,
    int device,
    int port,
    List<Counted> counters) {
  /** The columns that may name the node, the best first. */
  static final List<String> PORT_GUIDS = List.of("portguid", "nodeguid");

  static final List<String> HOSTS = List.of("producername", "componentid", "compid");

  /** LDMS names a counter of a device as {@code ib.symbol_error#mlx5_0.1}: its port comes last. */
  private static final Pattern OF_DEVICE = Pattern.compile("([^#]*)(?:#(.*?)(?:\\.(\\d{1,3}))?)?");

  /** A column of counts, with the device and port that its name gives. */
  record Counted(int column, PortCounter counter, @Nullable Integer port) {}

  /** Empty unless the header has a time, and one of the {@code nodes} columns. */
  static Optional<SampleColumns> of(List<String> header, List<String> nodes) {
    List<String> names = header.stream().map(PortCounter::plain).toList();
    List<Counted> counters = new ArrayList<>();
    for (int i = 0; i < header.size(); i++) {
      Matcher parts = OF_DEVICE.matcher(header.get(i));
      PortCounter counter = parts.matches() ? PortCounter.named(parts.group(1)).orElse(null) : null;
      if (counter != null && !counter.isDetail()) {
        counters.add(
            new Counted(
                i,
                counter.of(parts.group(2) == null ? "" : parts.group(2)),
                parts.group(3) == null ? null : Integer.valueOf(parts.group(3))));
      }
    }
    SampleColumns columns =
        new SampleColumns(
            names,
            first(names, List.of("time", "timestamp")),
            first(names, nodes),
            first(names, List.of("nodedescription", "nodedesc")),
            first(names, List.of("caname", "device", "name")),
            first(names, List.of("portnumber", "portnum", "port")),
            counters);
    return columns.time < 0 || columns.node < 0 ? Optional.empty() : Optional.of(columns);
  }

  boolean hasGuids() {
    return PORT_GUIDS.contains(names.get(node));
  }

  boolean hasRates() {
    return BitErrorRates.areIn("", Set.copyOf(names));
  }

  /** LDMS's own header tells its files even where they hold no error counter. */
  boolean isOfSamples() {
    return !counters.isEmpty()
        || hasRates()
        || names.contains("producername")
        || names.contains("componentid");
  }

  private static int first(List<String> names, List<String> wanted) {
    return wanted.stream().mapToInt(names::indexOf).filter(i -> i >= 0).findFirst().orElse(-1);
  }
}
