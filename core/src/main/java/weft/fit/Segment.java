package weft.fit;

/**
 * A formula that holds over part of a one-parameter series.
 *
 * @param from the first coordinate measured in this part
 * @param to the last; the change lies between it and the next segment's {@code from}
 */
public record Segment(String parameter, double from, double to, Formula formula) {}
