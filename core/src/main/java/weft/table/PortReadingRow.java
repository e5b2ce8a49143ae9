package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * What an error counter of a port stood at. The store turns these into the increases in {@code
 * events}. A row with no node and no counter marks a snapshot that leaves out counters at zero.
 *
 * @param node as in {@link EventRow}, like the peer and the names
 * @param port null for the total of a switch, or a device with no number
 * @param type of the events that an increase gives
 * @param stuck the counter is at its maximum
 * @param datedBy {@code at}, {@code name}, {@code content} or {@link #MODIFIED}
 * @param series set if the snapshot leaves out counters at zero, and the same for those that cover
 *     the same ports; empty if it may also have missed some
 */
public record PortReadingRow(
    long timeNs,
    @Nullable String node,
    @Nullable Integer port,
    @Nullable String counter,
    long value,
    @Nullable String type,
    boolean stuck,
    @Nullable String nodeName,
    @Nullable String peer,
    @Nullable Integer peerPort,
    String datedBy,
    @Nullable String series)
    implements Row {
  /** Dated by the time at which its file was last changed, which copying also does. */
  public static final String MODIFIED = "modified";
}
