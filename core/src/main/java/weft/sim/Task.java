package weft.sim;

/**
 * A program in its place.
 *
 * @param terminal the fabric's adapter port that it uses
 * @param lane that of its sends, writes and reads
 * @param bytesPerSecond the rate to which those are paced together, or {@link #UNLIMITED}
 */
public record Task(Program program, int terminal, int lane, double bytesPerSecond) {
  public static final double UNLIMITED = Double.POSITIVE_INFINITY;

  public Task(Program program, int terminal) {
    this(program, terminal, 0, UNLIMITED);
  }
}
