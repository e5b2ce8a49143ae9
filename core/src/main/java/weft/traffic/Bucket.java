package weft.traffic;

/**
 * The messages or packets that have one value.
 *
 * @param slice the stretch of time, counted from 0; always 0 over the whole selection
 */
public record Bucket<V>(int slice, V value, long count, long bytes) {}
