package weft.catalog;

/**
 * The level above which a signal deserves attention.
 *
 * @param reading a sentence on what passing it points to
 */
public record Threshold(double value, String reading) {}
