package weft.table;

import org.jspecify.annotations.Nullable;

/**
 * An MPI rank, another process, or an adapter or server whose rank is unknown. A rank that was not
 * recorded has a row too, with no host and no times.
 *
 * @param job tells apart the MPI worlds of one run
 * @param finished false if the process crashed, was killed or is still running
 * @param stoppedIn the call that an unfinished process was last seen in
 */
public record EndpointRow(
    @Id(Id.Space.ENDPOINT) int id,
    @Nullable String job,
    @Nullable Integer rank,
    @Nullable String host,
    @Nullable String address,
    @Nullable Integer pid,
    @Nullable String program,
    @Nullable Long startNs,
    @Nullable Long endNs,
    @Nullable Boolean finished,
    @Nullable String stoppedIn)
    implements Row {}
