package weft.counters;

/**
 * A signal that passed its threshold.
 *
 * @param worst the device on which it was highest
 * @param devices on how many it passed
 * @param text whole sentences: what was seen, where, and what it points to
 */
public record Observation(SeriesSummary worst, int devices, String text) {}
