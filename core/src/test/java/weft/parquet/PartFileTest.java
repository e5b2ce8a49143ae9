package weft.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.CallRow;
import weft.table.EventRow;
import weft.table.Table;

/** DuckDB's reader is the independent check of what is written. */
class PartFileTest {
  @TempDir Path folder;

  /** The sizes lie around the edges of bytes, miniblocks, blocks, dictionaries and row groups. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 9, 33, 129, 130, 300, 100_001})
  void rowsOfEveryWidthReadBackTheSame(int count) {
    Random random = new Random(count);
    List<CallRow> rows = IntStream.range(0, count).mapToObj(i -> row(i, random)).toList();

    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(data.list(CallRow.class, "FROM calls")).isEqualTo(rows);
      // The database skips row groups by the bounds in the footer.
      assertThat(
              data.list(Long.class, "SELECT count(*) FROM calls WHERE start_ns < 0 AND thread > 0"))
          .containsExactly(rows.stream().filter(r -> r.startNs() < 0 && r.thread() > 0).count());
    }
  }

  @Test
  void longTextsEndABatchEarlyAndRepeatedOnesDoNot() {
    Batch unique = new Batch(Table.EVENTS);
    Batch repeated = new Batch(Table.EVENTS);
    String padding = "x".repeat(16_000);
    while (!unique.isFull() && unique.size() < 2000) {
      unique.add(event(padding + unique.size()));
      repeated.add(event(padding + unique.size() % 100));
    }

    assertThat(unique.isFull()).isTrue();
    assertThat(repeated.isFull()).isFalse();
    assertThat(unique.size()).isGreaterThan(1000);
  }

  private static EventRow event(String text) {
    return new EventRow(0, "n1", null, "other", "info", 1, text, null, null, null, null, false);
  }

  private static CallRow row(int i, Random random) {
    int shift = i / 128 % Long.SIZE;
    return new CallRow(
        i % 7,
        random.nextInt() >> shift % Integer.SIZE,
        i,
        random.nextBoolean() ? null : random.nextLong(),
        null,
        random.nextLong() >> shift,
        random.nextBoolean() ? Long.MAX_VALUE : Long.MIN_VALUE + 1,
        1,
        "mpi",
        "name " + random.nextInt(20),
        "sité " + i,
        i == 0 ? 5L : null,
        null,
        random.nextBoolean() ? Integer.MIN_VALUE : Integer.MAX_VALUE,
        random.nextInt(3) == 0 ? null : "f".repeat(random.nextInt(300)),
        random.nextBoolean());
  }
}
