package weft.catalog;

import java.math.BigDecimal;

/**
 * How to read the raw values of a counter.
 *
 * @param bits the width; for one that saturates, the narrowest that devices have
 * @param scale units per raw step: 4 for data counted in words
 * @param meaning empty if the catalogue has none
 */
public record Counter(Type type, int bits, Unit unit, BigDecimal scale, String meaning) {
  /** How the raw value moves. */
  public enum Type {
    /** A level, never to be differenced. */
    GAUGE,
    /** A running total that goes on from zero when it is full. */
    WRAPS,
    /** A running total that sticks at all ones. */
    SATURATES
  }

  /** The largest value of the counter's width, as an unsigned number. */
  public long allOnes() {
    return -1L >>> (Long.SIZE - bits);
  }

  /** A raw value as an unsigned number: the retry handler prints its 32 bits with a sign. */
  public long unsigned(long raw) {
    return type == Type.WRAPS && raw < 0 ? raw & allOnes() : raw;
  }

  /**
   * Whether a fall from one unsigned value to the next is a wrap, and no reset. It is if the step
   * over the top is less than a quarter of the range.
   */
  public boolean wrapsBetween(long before, long after) {
    return type == Type.WRAPS
        && Long.compareUnsigned(before, allOnes()) <= 0
        && Long.compareUnsigned((after - before) & allOnes(), allOnes() >>> 2) <= 0;
  }

  /** An unsigned raw amount in the counter's unit, exactly. */
  public BigDecimal scaled(long amount) {
    BigDecimal raw =
        amount >= 0 ? BigDecimal.valueOf(amount) : new BigDecimal(Long.toUnsignedString(amount));
    return scale.scale() == 0 ? raw.multiply(scale) : raw.multiply(scale).stripTrailingZeros();
  }
}
