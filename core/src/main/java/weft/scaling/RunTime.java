package weft.scaling;

import java.util.List;
import java.util.function.Predicate;
import weft.WeftException;

/** Picks the one series of a study that stands for the job's run time. */
final class RunTime {
  private RunTime() {}

  static Measured of(Study study) {
    List<Measured> left = study.series();
    List<String> patterns = study.selection().callpaths();
    left = narrowed(left, each -> patterns.contains(each.name().callpath()));
    left = narrowed(left, each -> patterns.contains(each.name().leaf()));
    left = narrowed(left, each -> TimeSplit.isTime(each.name().metric()));
    left = narrowed(left, TimeSplit::isWall);
    if (left.size() > 1) {
      throw new WeftException(
          "the input has no wall time; choose one series with --callpath and --metric, among "
              + Repetitions.some(left.stream().map(Measured::name).toList()));
    }
    return left.get(0);
  }

  /** Those that pass the test, or all if none does. */
  private static List<Measured> narrowed(List<Measured> series, Predicate<Measured> test) {
    List<Measured> passed = series.stream().filter(test).toList();
    return passed.isEmpty() ? series : passed;
  }
}
