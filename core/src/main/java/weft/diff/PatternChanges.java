package weft.diff;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.diff.Change.Aspect;
import weft.diff.Change.Unit;
import weft.phases.Pattern;
import weft.phases.Phase;
import weft.phases.Phases;

/** The patterns that only one side has a phase of. The pairs show any change in their amounts. */
final class PatternChanges {
  /** A phase with a smaller share of the bytes can come and go with the ranks' timing. */
  private static final double NOISE = 0.05;

  private PatternChanges() {}

  static List<Change> between(Side before, Side after) {
    Map<String, Double> earlier = bytesByPattern(before);
    Map<String, Double> later = bytesByPattern(after);
    double whole = Math.max(1, Math.max(sum(earlier), sum(later)));
    Map<String, Double> either = new LinkedHashMap<>(earlier);
    either.putAll(later);
    List<Change> changes = new ArrayList<>();
    either.forEach(
        (label, bytes) -> {
          if (earlier.containsKey(label) != later.containsKey(label)) {
            double impact = bytes / whole;
            changes.add(
                new Change(
                    Aspect.PATTERN,
                    label,
                    Unit.BYTES,
                    earlier.get(label),
                    later.get(label),
                    impact,
                    impact >= NOISE));
          }
        });
    return changes;
  }

  private static Map<String, Double> bytesByPattern(Side side) {
    Map<String, Double> bytes = new LinkedHashMap<>();
    for (Phase phase : Phases.of(side.data(), side.range())) {
      if (phase.pattern() != Pattern.SYNC) {
        String detail = phase.detail().isEmpty() ? "" : " (" + phase.detail() + ")";
        bytes.merge(phase.label() + detail, (double) phase.bytes(), Double::sum);
      }
    }
    return bytes;
  }

  private static double sum(Map<String, Double> bytes) {
    return bytes.values().stream().mapToDouble(Double::doubleValue).sum();
  }
}
