package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * The hits that a group of jobs met, over those that its share of the machine explains: node hours
 * for events with a place, and plain hours for the others, which a large job meets no more often
 * than a small one.
 */
final class Meeting {
  private final Exposure exposure;
  private final double placedPerNodeHour;
  private final double unplacedPerHour;

  /** The variance of a job's hits over their mean: 1 if they came one at a time. */
  private final double dispersion;

  Meeting(Exposure exposure, Collection<IntList> groups) {
    this.exposure = exposure;
    List<Job> jobs = exposure.jobs();
    double placed = 0;
    double unplaced = 0;
    double nodeHours = 0;
    double hours = 0;
    for (int job = 0; job < jobs.size(); job++) {
      placed += exposure.met(job).placedHits();
      unplaced += exposure.met(job).unplacedHits();
      nodeHours += placedNodeHours(job);
      hours += jobs.get(job).hours();
    }
    placedPerNodeHour = placed == 0 ? 0 : placed / nodeHours;
    unplacedPerHour = unplaced == 0 ? 0 : unplaced / hours;
    double squares = groups.stream().mapToDouble(this::squaresWithin).sum();
    dispersion = Math.max(1, squares / Math.max(1, placed + unplaced));
  }

  /** Empty if no job like these met anything. */
  Optional<Evidence> of(IntList group) {
    double expected = group.intStream().mapToDouble(this::expected).sum();
    if (expected == 0) {
      return Optional.empty();
    }
    Timeline timeline = exposure.timeline();
    double[] excess = new double[timeline.blocks()];
    group.forEach(
        (int job) -> excess[timeline.block(exposure.jobs().get(job))] += hits(job) - expected(job));
    // Squares of the whole excess, so that what comes in one block never stands out.
    double variance = Math.max(Arrays.stream(excess).map(e -> e * e).sum(), dispersion * expected);
    double hits = group.intStream().mapToDouble(this::hits).sum();
    return Optional.of(new Evidence(hits / expected, Math.sqrt(variance) / expected));
  }

  private double squaresWithin(IntList group) {
    double expected = group.intStream().mapToDouble(this::expected).sum();
    double ratio = expected == 0 ? 0 : group.intStream().mapToDouble(this::hits).sum() / expected;
    return group
        .intStream()
        .mapToDouble(job -> Math.pow(hits(job) - ratio * expected(job), 2))
        .sum();
  }

  private double hits(int job) {
    return (double) exposure.met(job).hits();
  }

  private double expected(int job) {
    return placedPerNodeHour * placedNodeHours(job)
        + unplacedPerHour * exposure.jobs().get(job).hours();
  }

  private double placedNodeHours(int job) {
    return exposure.layout().schedule().hasHosts(job) ? exposure.jobs().get(job).nodeHours() : 0;
  }
}
