package weft.archive;

import java.util.List;
import weft.run.DayWrite;

/** Writes some days of some tables. */
record WriteTask(List<DayWrite> days, String staging)
    implements Cluster.Task<List<DayWrite.Written>> {
  /** What writing a row costs, in bytes read. */
  private static final long ROW_BYTES = 64;

  static long cost(DayWrite day) {
    return Batches.FILE_BYTES + ROW_BYTES * day.rows();
  }

  @Override
  public List<DayWrite.Written> call() {
    return DayWrite.into(Attempt.folderIn(staging), days);
  }
}
