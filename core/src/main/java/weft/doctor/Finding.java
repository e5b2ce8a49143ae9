package weft.doctor;

/**
 * One thing that the machine has or lacks.
 *
 * @param topic {@code launcher}, {@code library}, {@code clock}, {@code adapter} or {@code
 *     counters}
 */
public record Finding(String topic, String name, Status status, String detail) {
  /** What it means for a recording. */
  public enum Status {
    OK,
    /** Not on this machine, which is no fault. */
    ABSENT,
    /** There, but a recording will lack something. */
    WARNING
  }

  static Finding ok(String topic, String name, String detail) {
    return new Finding(topic, name, Status.OK, detail);
  }

  static Finding absent(String topic, String name, String detail) {
    return new Finding(topic, name, Status.ABSENT, detail);
  }

  static Finding warning(String topic, String name, String detail) {
    return new Finding(topic, name, Status.WARNING, detail);
  }
}
