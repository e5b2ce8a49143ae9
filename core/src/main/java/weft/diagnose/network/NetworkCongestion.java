package weft.diagnose.network;

import java.util.List;
import java.util.stream.Stream;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Activity;
import weft.table.TimeRange;

/** Transfers were slow, and no rule before this one knows why: other traffic was in their way. */
public final class NetworkCongestion implements Rule {
  /** If findings so far explain this much of a slowdown, the rest is their after-effect. */
  private static final double EXPLAINED = 0.4;

  /**
   * Without a sign in the counters, this much of a slowdown in waits for a CPU is enough to explain
   * it: a message stalls both of its ends while one of them is not running.
   */
  private static final double EXPLAINED_BY_CPU = 0.25;

  private static final String WHO =
      "Ask the operators what else used the fabric then, or run on hosts that share fewer switches"
          + " with other jobs; `weft replay --placement` predicts the gain.";
  private static final String RECORD_WRITERS =
      "Storage traffic would look the same. To tell, record the programs that write at that time"
          + " too, and diagnose both runs together.";
  private static final String RECORD_COUNTERS =
      "No counter confirms it, and a busy host would look the same. Record again with the default"
          + " --counters and a shorter --period.";
  private static final String COMPARE =
      "The job's own traffic, or a long way between its hosts, would look the same. To tell,"
          + " record a trace at a quiet time and pass it as --baseline.";

  @Override
  public List<Finding> examine(Subject subject) {
    Slowdown slowdown = Slowdown.of(subject).orElse(null);
    if (slowdown == null || isExplained(subject, slowdown)) {
      return List.of();
    }
    String signs = CongestionSigns.during(subject, slowdown);
    boolean unsure = Transfers.onOneHost(subject) || !subject.split().traced();
    if (signs.isEmpty() && (unsure || lackedCpu(subject, slowdown))) {
      return List.of();
    }
    double lostNs = lostNs(subject, slowdown);
    if (subject.share(lostNs) < Subject.LEAST_SHARE) {
      if (slowdown.basis() == Slowdown.Basis.PAUSES) {
        subject.note(slowdown.evidence() + " That cost the job's transfers little.");
      }

      return List.of();
    }
    String otherJob = Neighbours.otherJob(subject, slowdown.during());
    boolean compared = slowdown.isCompared();
    boolean seen = !signs.isEmpty() || !otherJob.isEmpty();
    String opening = Words.cost(subject, lostNs) + " congestion.";
    return List.of(
        new Finding(
            Cause.NETWORK_CONGESTION,
            lostNs,
            List.of(),
            List.of(),
            slowdown.during().hull(),
            !compared || !seen
                ? Confidence.LOW
                : otherJob.isEmpty() ? Confidence.MEDIUM : Confidence.HIGH,
            Words.join(
                slowdown.basis() == Slowdown.Basis.PAUSES ? "Up to " + opening : opening,
                slowdown.evidence(),
                signs,
                otherJob,
                Neighbours.onOwnHost(subject, slowdown.during())),
            Words.join(
                WHO,
                !compared
                    ? COMPARE
                    : !seen ? RECORD_COUNTERS : otherJob.isEmpty() ? RECORD_WRITERS : "")));
  }

  /** What the findings so far leave of a slowdown. */
  static double lostNs(Subject subject, Slowdown slowdown) {
    double cpuNs =
        overlapping(subject, slowdown)
            .filter(finding -> finding.cause() == Cause.CPU_CONTENTION)
            .mapToDouble(Finding::lostNs)
            .sum();
    return Transfers.unclaimed(subject, slowdown.lostNs() - cpuNs);
  }

  static boolean isExplained(Subject subject, Slowdown slowdown) {
    List<Finding> earlier =
        overlapping(subject, slowdown)
            .filter(finding -> finding.cause().activity() == Activity.TRANSFER)
            .toList();
    // Incast, a slow receiver and a bad link all pause the senders behind them.
    return slowdown.basis() == Slowdown.Basis.PAUSES
        ? !earlier.isEmpty()
        : earlier.stream().mapToDouble(Finding::lostNs).sum() > EXPLAINED * slowdown.lostNs();
  }

  private static Stream<Finding> overlapping(Subject subject, Slowdown slowdown) {
    TimeRange then = slowdown.during().hull();
    return subject.findings().stream()
        .filter(
            one -> one.range().startNs() < then.endNs() && then.startNs() < one.range().endNs());
  }

  private static boolean lackedCpu(Subject subject, Slowdown slowdown) {
    Stretches during = slowdown.during();
    double waitedNs =
        Readings.of(subject)
            .highest("job_cpu_wait_share", during)
            .map(reading -> 1e9 * reading.curve().total(during))
            .orElse(0.0);
    return waitedNs >= EXPLAINED_BY_CPU * slowdown.lostNs()
        || overlapping(subject, slowdown).anyMatch(one -> one.cause() == Cause.CPU_CONTENTION);
  }
}
