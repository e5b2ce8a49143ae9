package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * What one participant gave to {@code count} collectives with one size for all peers. Their traffic
 * by pair is derived on reading; collectives with a size per peer are in {@code messages}.
 *
 * @param call the {@code seq} of the call, or null for a total
 * @param pattern a {@link Fanout} label: to whom this endpoint sent
 * @param root a position in {@code comm}; on the other side, for an intercommunicator
 * @param bytes sent to each of those peers, in all {@code count} collectives together
 */
public record CollectiveRow(
    @Id(Id.Space.ENDPOINT) int endpoint,
    @Nullable Long call,
    long timeNs,
    long count,
    @Id(Id.Space.COMMUNICATOR) int comm,
    String pattern,
    @Nullable Integer root,
    long bytes)
    implements Row {}
