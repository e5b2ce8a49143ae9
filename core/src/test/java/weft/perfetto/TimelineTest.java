package weft.perfetto;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.CallRow;
import weft.table.TimeRange;

class TimelineTest {
  @Test
  void warnsOnceOfMoreThanTheUiHoldsAndStillWritesAll(@TempDir Path folder) {
    List<CallRow> calls = LongStream.range(0, 3).mapToObj(TimelineTest::call).toList();
    Timeline.Options all = new Timeline.Options(TimeRange.ALL, null, false);
    List<String> warnings = new ArrayList<>();

    try (Dataset data = TestRuns.open(folder, calls)) {
      for (long limit : List.of(3, 2)) {
        Timeline timeline = new Timeline(data, all, limit, warnings::add);
        assertThat(timeline.write(OutputStream.nullOutputStream()).slices()).isEqualTo(3);
      }
    }

    assertThat(warnings).singleElement().asString().contains("3 calls", "--from, --to or --ranks");
  }

  private static CallRow call(long seq) {
    return new CallRow(
        0,
        0,
        seq,
        null,
        null,
        10 * seq,
        5,
        1,
        "mpi",
        "MPI_Send",
        null,
        null,
        null,
        null,
        null,
        false);
  }
}
