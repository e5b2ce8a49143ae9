package weft.diagnose.time;

/** What a moment of a rank's time counts as. */
enum Part {
  COMPUTE,
  TRANSFER,
  IO,
  WAIT,
  STARTUP;

  Activity activity() {
    return Activity.valueOf(name());
  }
}
