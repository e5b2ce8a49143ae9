package weft.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.table.CallRow;
import weft.table.CounterRow;
import weft.table.MeasurementRow;
import weft.table.Table;
import weft.table.TimeRange;

class RoundTripTest {
  @TempDir Path folder;

  @Test
  void keepsEveryTypeAndNull() {
    CallRow full =
        new CallRow(
            1, 2, 3, 4L, 5L, 100, 20, 1, "posix", "read", "f (ü.c:1)", 0L, 0, 0, "'?", true);
    CallRow bare =
        new CallRow(0, 0, 0, null, null, 50, 1, 7, "mpi", "x", null, null, null, null, null, false);
    MeasurementRow measurement = new MeasurementRow("{}", "main", "time", -1.5e-300);

    try (Dataset data =
        TestRuns.open(folder.resolve("p=4/it's [a] *"), List.of(full, bare, measurement))) {
      assertThat(data.list(CallRow.class, "FROM calls")).containsExactly(full, bare);
      assertThat(data.list(MeasurementRow.class, "FROM measurements")).containsExactly(measurement);
      assertThat(data.list(String.class, "SELECT DISTINCT run FROM calls"))
          .containsOnly("synthetic");
      assertThat(data.span()).contains(new TimeRange(50, 120));
      assertThat(data.count(Table.ROUTES)).isZero();
    }
  }

  @Test
  void keepsRowsThatSpanSeveralParts() {
    long rows = 1_600_000;
    Path run =
        TestRuns.write(
            folder.resolve("long.weft"),
            sink -> {
              for (long i = 0; i < rows; i++) {
                sink.add(new CounterRow("h", "d", String.valueOf(i / 1000), i, i));
              }
            });

    try (Dataset data = Dataset.open(run)) {
      assertThat(
              data.list(
                  Long.class, "SELECT sum(value) FROM counters WHERE name::BIGINT = value // 1000"))
          .containsExactly(rows * (rows - 1) / 2);
    }
  }
}
