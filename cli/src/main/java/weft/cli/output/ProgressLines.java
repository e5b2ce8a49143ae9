package weft.cli.output;

import java.io.PrintWriter;
import java.util.function.LongSupplier;
import weft.units.Human;

/** Progress where no bar is drawn, as in a batch job's log: a line, and later ones ever rarer. */
public final class ProgressLines {
  private static final long FIRST_GAP_NS = 2_000_000_000L;
  private static final long LONGEST_GAP_NS = 60_000_000_000L;

  private final String noun;
  private final PrintWriter err;
  private final LongSupplier clockNs;
  private long lastNs;
  private long gapNs = FIRST_GAP_NS;

  public ProgressLines(String noun, PrintWriter err, LongSupplier clockNs) {
    this.noun = noun;
    this.err = err;
    this.clockNs = clockNs;
    lastNs = clockNs.getAsLong();
  }

  /** For one thread at a time. */
  public void show(long done, long total) {
    long nowNs = clockNs.getAsLong();
    if (nowNs - lastNs >= gapNs) {
      lastNs = nowNs;
      gapNs = Math.min(LONGEST_GAP_NS, 2 * gapNs);
      err.println("weft: " + Human.count(done) + " of " + Human.count(total, noun) + " done");
      err.flush();
    }
  }
}
