package weft.source.jobs;

/** A text that ends a search which looks at it too often. */
final class CountedText implements CharSequence {
  /** {@code .*x} takes the square of a name's length, and names have up to about 1,000 letters. */
  private static final int MOST_STEPS = 10_000_000;

  /** The search would not end in good time. */
  static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final String text;
  private int steps;

  CountedText(String text) {
    this.text = text;
  }

  @Override
  public char charAt(int index) {
    if (++steps > MOST_STEPS) {
      throw new Exhausted();
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.subSequence(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
