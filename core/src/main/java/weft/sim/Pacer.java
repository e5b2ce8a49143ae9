package weft.sim;

/** Spaces a task's packets to its rate. Idle time earns no burst. */
final class Pacer {
  private final double psPerByte;
  private long freePs;

  Pacer(double bytesPerSecond) {
    psPerByte = Time.psPerByte(bytesPerSecond);
  }

  /** Books a packet, and gives the time from which it may leave. */
  long book(int bytes, long earliestPs) {
    long startPs = Math.max(freePs, earliestPs);
    freePs = startPs + Time.toMove(bytes, psPerByte);
    return startPs;
  }
}
