package weft.scaling;

import java.util.List;
import java.util.OptionalInt;

/** How many nodes a job occupies at a scale. */
final class Nodes {
  private final String scale;
  private final List<Repetition.Job> seen;
  private final double perNode;
  private final boolean assumed;

  /** Without {@code ranksPerNode}, the hosts of the runs tell; without those, each has one rank. */
  Nodes(Study study, OptionalInt ranksPerNode) {
    scale = study.parameters().scale();
    seen =
        study.jobs().stream()
            .filter(job -> ranksPerNode.isEmpty() && job.hosts() > 0)
            .filter(job -> job.point().names().contains(scale))
            .toList();
    assumed = ranksPerNode.isEmpty() && seen.isEmpty();
    perNode =
        seen.stream()
            .mapToDouble(job -> Math.ceil(job.point().get(scale) / job.hosts()))
            .max()
            .orElse(ranksPerNode.orElse(1));
  }

  /** The hosts that runs at this scale had; otherwise, nodes as full as the fullest of them. */
  double at(double value) {
    return seen.stream()
        .filter(job -> job.point().get(scale) == value)
        .mapToDouble(Repetition.Job::hosts)
        .average()
        .orElse(Math.ceil(value / perNode));
  }

  /** What the node hours rest on, as a sentence without its full stop. */
  String basis() {
    String each = "%s=%s on each node".formatted(scale, Point.text(perNode));
    if (assumed) {
      return "Node hours assume " + each + "; --ranks-per-node changes that";
    }
    return seen.isEmpty()
        ? "Node hours are for " + each
        : "Node hours count the hosts of the runs, and elsewhere assume " + each;
  }
}
