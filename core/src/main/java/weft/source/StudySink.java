package weft.source;

/**
 * Takes the measurements of a scaling study, in the order of their file. It hears more than the
 * {@code measurements} table keeps, since Extra-P's output shows it.
 */
public interface StudySink {
  /** The call path of a measurement that names none, as in Extra-P. */
  String ROOT = "<root>";

  /** For a pass that only looks for faults. */
  StudySink NOWHERE =
      new StudySink() {
        @Override
        public void add(StudyPoint point, String callpath, String metric, double value) {}

        @Override
        public void warn(String message) {}
      };

  /** One repetition, with a finite value. */
  void add(StudyPoint point, String callpath, String metric, double value);

  /** Says, in one line, what was skipped or is in doubt. */
  void warn(String message);

  /** A whole point, where the file has only its statistics. */
  default void add(StudyPoint point, String callpath, String metric, Statistics statistics) {
    add(point, callpath, metric, statistics.mean());
  }

  /** The file lists a call path, which may never be measured. */
  default void declareCallpath(String callpath) {}

  default void declareMetric(String metric) {}

  default void declarePoint(StudyPoint point) {}
}
