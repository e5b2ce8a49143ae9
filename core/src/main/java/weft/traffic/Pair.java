package weft.traffic;

/** What one party sent to another, or to itself. */
public record Pair(Party src, Party dst, long messages, long bytes) {}
