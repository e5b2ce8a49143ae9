package weft.diagnose.time;

import org.jspecify.annotations.Nullable;

/**
 * A message, or one rank's part in a collective, with the waiting for late partners taken out.
 *
 * @param src null for a collective
 * @param bytes for a collective, those of the rank's call
 * @param place the call that posted the send, or the collective
 * @param sentNs when the send was posted; for a collective, when this rank entered
 * @param postedNs when the receive was posted; for a collective, when the last rank that this one
 *     needs entered
 * @param doneNs when the call that completed the receive, or the collective, returned
 * @param timed the receiver was in that call from {@link #startNs} on, and no later partner held
 *     it. Otherwise the data may have arrived long before {@code doneNs}
 * @param blockedNs its share of the {@link Activity#TRANSFER} time of both ends. A call's time is
 *     shared by bytes among the messages that it completes
 * @param causedNs its share of the waits that began in those calls, summed over all ranks
 * @param weight how many transfers it stands for. Multiply times and bytes by this to sum them
 */
public record Transfer(
    @Nullable Rank src,
    Rank dst,
    long bytes,
    Place place,
    long sentNs,
    long postedNs,
    long doneNs,
    boolean timed,
    double blockedNs,
    double causedNs,
    double weight) {
  /** When both ends were ready. */
  public long startNs() {
    return Math.max(sentNs, postedNs);
  }

  public long durationNs() {
    return Math.max(0, doneNs - startNs());
  }

  /** What the job would gain, summed over its ranks, if all that this stands for took no time. */
  public double costNs() {
    return weight * (blockedNs + causedNs);
  }
}
