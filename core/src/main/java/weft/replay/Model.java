package weft.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.fabric.Fabric;
import weft.scenario.Placement;
import weft.table.RowSink;
import weft.units.Human;

/** An excerpt's trace, calibrated on the fabric that it ran on. */
final class Model {
  private static final double NOTABLE_SHARE = 0.15;

  private final Excerpt excerpt;
  private final Trace trace;
  private final @Nullable Site known;
  private final Calibration calibration;

  Model(Excerpt excerpt, @Nullable Fabric recordedOn) {
    this(excerpt, recordedOn, call -> true);
  }

  /** Without a fabric, a full fat-tree at the calibrated rate stands in. */
  Model(Excerpt excerpt, @Nullable Fabric recordedOn, Predicate<Call> counts) {
    this.excerpt = excerpt;
    trace = TraceReader.read(excerpt);
    known =
        recordedOn == null
            ? null
            : Site.of(
                recordedOn, trace.spread(), Site.usualPlacement(recordedOn, trace.spread()), 1);
    double nominal =
        known == null
            ? Fabric.DEFAULT_BITS_PER_SECOND / (double) Byte.SIZE
            : known.bytesPerSecond();
    calibration =
        new Calibration(
            trace, this::stage, counts, Calibration.assumed(excerpt.subject(), nominal));
  }

  Excerpt excerpt() {
    return excerpt;
  }

  Trace trace() {
    return trace;
  }

  Calibration calibration() {
    return calibration;
  }

  /** The share of its links' rate that the job got; 1 if that rate is unknown. */
  double efficiency() {
    return known == null
        ? 1
        : calibration.costs().remote().bytesPerSecond() / known.bytesPerSecond();
  }

  /** The whole job's run time. */
  double seconds(Playback playback) {
    return excerpt.runSeconds(playback.stretch());
  }

  /** What the user should know before trusting it, given the stretch of the recorded case. */
  List<String> doubts(double stretch) {
    List<String> doubts = new ArrayList<>(excerpt.doubt().stream().toList());
    if (excerpt.share() < 1) {
      doubts.add(
          RowSink.NOTE
              + "a window of %s stands for the whole job"
                  .formatted(Human.seconds(excerpt.range().durationNs() / 1e9)));
    }
    if (Math.abs(stretch - 1) > NOTABLE_SHARE) {
      doubts.add(
          "from MPI_Init to MPI_Finalize, the replay of the unchanged case is off by %s; trust its predictions no further"
              .formatted(Human.share(Math.abs(stretch - 1))));
    }
    if (calibration.stalled() > NOTABLE_SHARE) {
      doubts.add(
          "short transfers stalled for %s of the time, and stall as long in every replay; 'weft diagnose' may say why"
              .formatted(Human.share(calibration.stalled())));
    }
    if (untied() > NOTABLE_SHARE) {
      doubts.add(
          "%s of the time is in MPI calls that the run ties to no message; they take as long in every replay"
              .formatted(Human.share(untied())));
    }
    if (known != null && Math.abs(efficiency() - 1) > 2 * NOTABLE_SHARE) {
      doubts.add(
          RowSink.NOTE
              + "the job got %s of its links' rate, and gets that share on any fabric"
                  .formatted(Human.share(efficiency())));
    }
    return doubts;
  }

  private double untied() {
    double keptNs =
        trace.threads().stream()
            .flatMap(List::stream)
            .filter(call -> !call.name.startsWith("MPI_File"))
            .mapToDouble(
                call -> (double) (call.isIdle() && call.count == 1 ? call.ownNs : call.afterNs))
            .sum();
    return keptNs / Math.max(1, (double) trace.recordedNs() * trace.spread().ranks());
  }

  private Stage stage(double bytesPerSecond) {
    if (known != null) {
      return known.stage(trace, bytesPerSecond / known.bytesPerSecond());
    }
    Fabric fabric = Site.assumedFabric(trace.spread().hosts(), bytesPerSecond);
    return Site.of(fabric, trace.spread(), Placement.Rule.CONTIGUOUS, 1).stage(trace, 1);
  }
}
