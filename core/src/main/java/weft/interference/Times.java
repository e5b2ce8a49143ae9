package weft.interference;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import weft.scenario.Outcome;

/** The times of a job's operations, pooled from several trials. NaN where there were none. */
record Times(List<Part> parts) {
  /** A trial's operations, each counted {@code weight} times. */
  record Part(Outcome outcome, double weight) {
    double operations() {
      return weight * outcome.operations();
    }
  }

  private record Step(long ns, double operations) {}

  /** Keeps a sum of fractions from falling just short of a whole operation. */
  private static final double ROUNDING = 1 - 1e-12;

  static Times of(Outcome outcome, double weight) {
    return new Times(List.of(new Part(outcome, weight)));
  }

  static Times pooled(Stream<Times> all) {
    return new Times(all.flatMap(times -> times.parts().stream()).toList());
  }

  double meanNs() {
    return seen().mapToDouble(part -> part.operations() * part.outcome().meanNs()).sum()
        / operations();
  }

  double quantileNs(double share) {
    List<Step> steps = new ArrayList<>();
    for (Part part : seen().toList()) {
      double each = part.operations() / part.outcome().quantilesNs().size();
      part.outcome().quantilesNs().forEach((long ns) -> steps.add(new Step(ns, each)));
    }
    steps.sort(Comparator.comparingLong(Step::ns));
    double left = share * operations() * ROUNDING;
    for (Step step : steps) {
      left -= step.operations();
      if (left <= 0) {
        return (double) step.ns();
      }
    }
    return Double.NaN;
  }

  /** Summed over the trials. */
  double bytesPerSecond() {
    return parts.stream().mapToDouble(p -> p.weight() * p.outcome().bytesPerSecond()).sum();
  }

  private double operations() {
    return seen().mapToDouble(Part::operations).sum();
  }

  private Stream<Part> seen() {
    return parts.stream().filter(part -> part.operations() > 0);
  }
}
