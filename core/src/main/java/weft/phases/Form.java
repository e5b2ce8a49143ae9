package weft.phases;

/** The name of a matrix. The parts are those of {@link Phase}. */
record Form(Pattern pattern, String shape, String detail) {
  static final Form IRREGULAR = new Form(Pattern.IRREGULAR, "");
  static final Form SYNC = new Form(Pattern.SYNC, "");

  Form(Pattern pattern, String shape) {
    this(pattern, shape, "");
  }

  boolean is(Pattern other) {
    return pattern == other;
  }

  /** Whether different matrices can go by this name. */
  boolean isVague() {
    return is(Pattern.IRREGULAR) || is(Pattern.PAIRS) || (is(Pattern.RING) && shape.isEmpty());
  }
}
