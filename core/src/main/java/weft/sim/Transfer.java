package weft.sim;

/**
 * A delivered message, write or read. Its bytes moved from task {@code from} to task {@code to}.
 *
 * @param id counts the transfers of a simulation in the order of their posting
 * @param tag 0 for a write or a read
 */
public record Transfer(
    long id, int from, int to, int tag, long bytes, long postedNs, long deliveredNs) {
  public long durationNs() {
    return deliveredNs - postedNs;
  }
}
