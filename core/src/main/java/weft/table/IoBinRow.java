package weft.table;

/**
 * The bytes that one process moved through one layer in a stretch of time. The same bytes are in
 * {@code profile}, by file, and those of {@code mpiio} pass through {@code posix} too.
 */
public record IoBinRow(
    @Id(Id.Space.ENDPOINT) int endpoint,
    long startNs,
    long endNs,
    String api,
    long bytesRead,
    long bytesWritten)
    implements Row {}
