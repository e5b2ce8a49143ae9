package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * One member of a communicator.
 *
 * @param position the rank within the communicator, or within its side
 * @param side 0 or 1 for the two groups of an intercommunicator, else null
 */
public record CommunicatorRow(
    @Id(Id.Space.COMMUNICATOR) int id,
    int position,
    @Id(Id.Space.ENDPOINT) int endpoint,
    @Nullable Integer side)
    implements Row {}
