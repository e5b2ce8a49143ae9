package weft.diagnose.time;

import java.util.Locale;

/** What a rank does when it is not waiting for a late partner. */
public enum Activity {
  /** Anything outside the recorded calls, sleep included. */
  COMPUTE,
  /** In MPI with all partners present: moving data, and the library's own work. */
  TRANSFER,
  IO;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
