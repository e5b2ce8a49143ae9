package weft.campaign;

import java.time.Instant;

/**
 * What a campaign holds, and what an analysis of it should find.
 *
 * @param jobs with the queued ones
 * @param node with {@code port}, the end of the bad link that logs its errors
 * @param servers as a host list
 */
public record Truth(
    int jobs,
    int queued,
    int events,
    App aggressor,
    String node,
    int port,
    String peer,
    int peerPort,
    Instant badSince,
    String servers) {
  public String badLink() {
    return node + "[" + port + "] - " + peer + "[" + peerPort + "]";
  }
}
