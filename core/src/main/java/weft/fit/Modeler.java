package weft.fit;

import java.util.List;

/**
 * A method of finding models. Every method refuses, with a {@link weft.WeftException}, a series
 * without measurements or one in which more than {@link Series#MAX_PARAMETERS} parameters vary. One
 * point is enough for a model; {@link Advice} says what to add.
 */
public interface Modeler {
  /** The default method. */
  static Modeler weft() {
    return new WeftModeler();
  }

  /** Extra-P's method with its default settings. */
  static Modeler basic() {
    return basic(Measure.MEAN, false);
  }

  /** Extra-P's method. Like Extra-P, it may predict a negative value for positive data. */
  static Modeler basic(Measure measure, boolean negativeExponents) {
    return new BasicModeler(measure, negativeExponents);
  }

  Model fit(Series series);

  /**
   * Fits all series of one study and returns their models in the same order. Prefer this to {@link
   * #fit}: a method may use several cores, and may learn from one series about the others.
   */
  default List<Model> fitAll(List<Series> study) {
    return study.parallelStream().map(this::fit).toList();
  }
}
