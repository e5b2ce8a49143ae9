package weft.simulate;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weft.units.Quantities;

/**
 * Where a flow file has what.
 *
 * @param start {@link #ABSENT} if all flows start at 0
 * @param startUnit that of a start which is a bare number
 * @param count of all columns, with any that a header names and Weft has no use for
 */
record FlowColumns(int source, int destination, int bytes, int start, String startUnit, int count) {
  static final int ABSENT = -1;

  private static final List<String> SOURCE = List.of("src", "source", "from");
  private static final List<String> DESTINATION = List.of("dst", "destination", "dest", "to");
  private static final List<String> BYTES = List.of("bytes", "size", "size_bytes");
  private static final List<String> START =
      List.of("start_ns", "start_us", "start_ms", "start_s", "start");

  /** Those of a file without a header, if this line is a flow. */
  static Optional<FlowColumns> ofFlow(List<String> fields) {
    int count = Math.min(4, fields.size());
    return count >= 3 && (areNumbers(fields.subList(2, count)) || areNumbers(fields.subList(0, 2)))
        ? Optional.of(new FlowColumns(0, 1, 2, count == 4 ? 3 : ABSENT, "ns", count))
        : Optional.empty();
  }

  /**
   * Those that this line names, in any order, if it is a header.
   *
   * @throws IllegalArgumentException if it names only some
   */
  static Optional<FlowColumns> ofHeader(List<String> fields) {
    int source = find(fields, SOURCE);
    int destination = find(fields, DESTINATION);
    int bytes = find(fields, BYTES);
    int start = find(fields, START);
    long found = IntStream.of(source, destination, bytes, start).filter(at -> at != ABSENT).count();
    if (found < 3) {
      return Optional.empty();
    }
    if (found == 3 && (start != ABSENT || fields.size() > 3)) {
      throw new IllegalArgumentException("the header lacks one of src, dst, bytes and start_ns");
    }
    String name = start == ABSENT ? "" : Spelling.match(fields.get(start), START).orElseThrow();
    String unit = name.contains("_") ? name.substring(name.indexOf('_') + 1) : "ns";
    return Optional.of(new FlowColumns(source, destination, bytes, start, unit, fields.size()));
  }

  long startNs(List<String> fields) {
    String text = start == ABSENT ? "0" : fields.get(start);
    return Quantities.nanoseconds(text.matches("[\\d.][\\d.eE+-]*") ? text + startUnit : text);
  }

  private static boolean areNumbers(List<String> fields) {
    return fields.stream().allMatch(field -> field.matches("[-+]?[\\d.]+([eE][-+]?\\d+)?\\p{L}*"));
  }

  private static int find(List<String> fields, List<String> names) {
    return IntStream.range(0, fields.size())
        .filter(at -> Spelling.match(fields.get(at), names).isPresent())
        .findFirst()
        .orElse(ABSENT);
  }
}
