package weft.scaling;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one execution of a program gave, or one file of measurements.
 *
 * @param id the same for every copy of it, under any name
 * @param job null for a file of measurements, which has many points and no zeros to infer
 */
record Repetition(String id, @Nullable Job job, List<Reading> readings) {
  /**
   * @param captures those that would have seen a call, had the program made it
   * @param hosts 0 if unknown
   */
  record Job(Point point, Set<String> captures, int hosts) {}

  /** Zeros for those of {@code examples} that measure a call which this job never made. */
  List<Reading> zeros(Collection<Reading> examples) {
    Job known = job;
    if (known == null) {
      return List.of();
    }
    // A call that was made but lacks a metric, such as the time without strace -T, stays unknown.
    Set<String> made =
        readings.stream().map(each -> each.name().callpath()).collect(Collectors.toSet());
    return examples.stream()
        .filter(example -> !made.contains(example.name().callpath()))
        .filter(example -> known.captures().contains(Capture.of(example.name())))
        .map(example -> new Reading(example.name(), known.point(), 0, example.reduce()))
        .toList();
  }
}
