package weft.sweep;

/**
 * One job of a sweep.
 *
 * @param repetition from 1
 */
public record Trial(Point point, int repetition) {
  String runName() {
    return point.label() + "_r" + repetition + ".weft";
  }

  @Override
  public String toString() {
    return point + ", repetition " + repetition;
  }
}
