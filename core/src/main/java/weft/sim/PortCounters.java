package weft.sim;

/**
 * What one direction of a cable has done since the start.
 *
 * @param bytes of the packets that it has finished sending, with their headers
 * @param waitNs the time in which it had packets to send and no credit, as in PortXmitWait
 * @param queuedBytes of the packets that wait for it now
 * @param mostCreditBytes the most that one of its lanes has had on loan from the buffer behind it
 */
public record PortCounters(
    long bytes, long packets, long waitNs, long queuedBytes, int mostCreditBytes) {}
