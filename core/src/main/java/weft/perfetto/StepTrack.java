package weft.perfetto;

import java.util.function.IntSupplier;

/**
 * A counter track. Perfetto holds a value until the next, so only changes are written, and a track
 * that never leaves zero is not written at all.
 */
final class StepTrack {
  private static final long NEVER = Long.MIN_VALUE;

  private final TraceStream trace;
  private final IntSupplier declaration;
  private int uuid;
  private long firstNs = NEVER;
  private long intervalEndNs = NEVER;
  private double current;

  /** {@code declaration} declares the track and gives its uuid. */
  StepTrack(TraceStream trace, IntSupplier declaration) {
    this.trace = trace;
    this.declaration = declaration;
  }

  /** A level that holds from now on. */
  void level(long timeNs, double value) {
    if (firstNs == NEVER) {
      firstNs = timeNs;
    }
    if (value == current) {
      return;
    }
    if (uuid == 0) {
      uuid = declaration.getAsInt();
      if (firstNs < timeNs) {
        trace.counterValue(uuid, firstNs, 0);
      }
    }
    trace.counterValue(uuid, timeNs, value);
    current = value;
  }

  /** A value that holds for an interval only. Perfetto has no gaps, so zero stands for them. */
  void interval(long startNs, long endNs, double value) {
    if (startNs > intervalEndNs) {
      end();
    }
    level(startNs, value);
    intervalEndNs = endNs;
  }

  void end() {
    if (intervalEndNs != NEVER) {
      level(intervalEndNs, 0);
    }
  }
}
