package weft.report;

import java.util.List;
import weft.table.MeasurementRow;
import weft.table.RowSink;

/** Measurements in p and n that follow closed forms, and one series that follows none. */
final class SyntheticStudy {
  private SyntheticStudy() {}

  /** At n=50, I/O takes p/2 s and the rest 100.2 s, so I/O is ahead from p=201. */
  static void addTo(RowSink sink, String oddName) {
    for (int p : List.of(4, 8, 16, 32, 64)) {
      for (int n : List.of(10, 20, 30, 40, 50)) {
        String point = "{\"p\":%d,\"n\":%d}".formatted(p, n);
        sink.add(new MeasurementRow(point, "mpi->MPI_File_write", "time", p * n / 100.0));
        sink.add(new MeasurementRow(point, "solve", "time", 1.8 * n));
        sink.add(new MeasurementRow(point, oddName, "time", 10.2));
        sink.add(new MeasurementRow(point, "mpi->MPI_File_write", "size", 1024.0 * p));
        sink.add(new MeasurementRow(point, "erratic", "size", p == 8 || p == 32 ? 900 : 10));
        sink.add(new MeasurementRow(point, "balance", "drift", 20.0 - p));
      }
    }
  }
}
