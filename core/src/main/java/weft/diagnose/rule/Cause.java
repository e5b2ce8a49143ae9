package weft.diagnose.rule;

import java.util.Locale;
import weft.diagnose.time.Activity;

/** What can cost a job its time. */
public enum Cause {
  LOAD_IMBALANCE(Activity.COMPUTE),
  SLOW_HOST(Activity.COMPUTE),
  CPU_CONTENTION(Activity.COMPUTE),
  NETWORK_CONGESTION(Activity.TRANSFER),
  INCAST(Activity.TRANSFER),
  IO_INTERFERENCE(Activity.TRANSFER),
  BAD_LINK(Activity.TRANSFER),
  HOST_BACKPRESSURE(Activity.TRANSFER),
  NIC_IMBALANCE(Activity.TRANSFER),
  SMALL_MESSAGES(Activity.TRANSFER),
  UNEXPECTED_MESSAGES(Activity.TRANSFER),
  SMALL_IO(Activity.IO),
  METADATA_IO(Activity.IO),
  SERIAL_IO(Activity.IO),
  SLOW_STORAGE(Activity.IO);

  private final Activity activity;

  Cause(Activity activity) {
    this.activity = activity;
  }

  /** What it makes longer, above all. */
  public Activity activity() {
    return activity;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
