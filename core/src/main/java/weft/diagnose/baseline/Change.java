package weft.diagnose.baseline;

/** The mean rank's time in one thing, in the baseline and in this run. */
public record Change(String name, double beforeNs, double afterNs) {
  public double extraNs() {
    return afterNs - beforeNs;
  }
}
