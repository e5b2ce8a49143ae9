package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * A call, or {@code count} folded ones. Calls of one thread nest and never overlap otherwise.
 * Folded calls were interleaved, so their rows are laid back to back, each as long as its calls
 * took together.
 *
 * @param thread numbered from 0 within the endpoint
 * @param seq unique per endpoint, and rising with start time within a thread
 * @param parent the {@code seq} of the enclosing call or region
 * @param doneCall the {@code seq} of the call that completed a non-blocking one
 * @param api an {@link Api} label
 * @param site where the program made the call
 * @param root the root of a collective, as a position in {@code comm}
 * @param unfinished the call had not returned when the recording ended
 */
public record CallRow(
    @Id(Id.Space.ENDPOINT) int endpoint,
    int thread,
    long seq,
    @Nullable Long parent,
    @Nullable Long doneCall,
    long startNs,
    long durationNs,
    long count,
    String api,
    String name,
    @Nullable String site,
    @Nullable Long bytes,
    @Id(Id.Space.COMMUNICATOR) @Nullable Integer comm,
    @Nullable Integer root,
    @Nullable String file,
    boolean unfinished)
    implements Row {}
