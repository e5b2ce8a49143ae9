package weft.diagnose.time;

import weft.table.TimeRange;

/**
 * Receives that one rank posted at one place while their senders were blocked. A rank with too much
 * work posts late too: only {@link TimeSplit#orderingNs} is the fault of the order of calls.
 *
 * @param count how many sends were held up
 * @param bytes of all those messages
 * @param blockedNs how long the senders waited, in sum
 * @param causedNs those waits and the ones that they led to, as far as they began in compute
 */
public record LateReceive(
    Rank receiver,
    Place place,
    long count,
    long bytes,
    double blockedNs,
    double causedNs,
    TimeRange range) {}
