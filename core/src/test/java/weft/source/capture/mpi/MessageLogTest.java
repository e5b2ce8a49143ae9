package weft.source.capture.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import weft.table.MessageKind;

class MessageLogTest {
  private record Row(long timeNs, int tag, long count, long bytes) {}

  private static final int CAPACITY = 2000;
  private static final int MANY = 100_000;

  private final MessageLog log = new MessageLog(CAPACITY);

  @Test
  void keepsOneRowForEachChannelAndKindIfOnlyTotalsAreWanted() {
    MessageLog totals = MessageLog.ofTotals();
    int channels = 3000;
    for (int i = 0; i < channels * 10; i++) {
      int channel = i < channels ? totals.newChannel() : i % channels;
      totals.add(channel, i * 1000L, MessageKind.P2P, i, i / channels);
    }
    List<Row> rows = new ArrayList<>();

    totals.forEach(
        (channel, timeNs, kind, tag, count, bytes) -> rows.add(new Row(timeNs, tag, count, bytes)));

    assertThat(rows).hasSize(channels).allMatch(row -> row.count == 10 && row.bytes == 45);
    assertThat(totals.binNs()).isZero();
  }

  @Test
  void keepsARowForEachMessageWhileThereIsRoom() {
    assertThat(fill(CAPACITY, i -> 5, i -> 8)).hasSize(CAPACITY).allMatch(row -> row.count == 1);
  }

  @Test
  void totalsEqualMessagesInTimeBins() {
    List<Row> rows = fill(MANY, i -> i % 2, i -> 100 + i % 2);

    assertThat(rows).hasSizeBetween(CAPACITY / 16, CAPACITY);
    assertThat(rows).allMatch(row -> row.bytes == row.count * (100 + row.tag));
    assertThat(rows).allMatch(row -> (row.count - 1) * 2000 < log.binNs());
    assertThat(rows.stream().mapToLong(Row::count).sum()).isEqualTo(MANY);
  }

  @Test
  void givesUpTagsThatCountBeforeSizesAndNamedCollectives() {
    List<Row> rows = fill(MANY, i -> i % 10 == 0 ? -16 : i, i -> 8);

    assertThat(rows).hasSizeLessThanOrEqualTo(CAPACITY).allMatch(row -> row.bytes == 8 * row.count);
    assertThat(rows.stream().filter(row -> row.tag == -16).mapToLong(Row::count).sum())
        .isEqualTo(MANY / 10);
  }

  @Test
  void keepsTheSumsWhenEverySizeDiffers() {
    List<Row> rows = fill(MANY, i -> 5, i -> i);

    assertThat(rows).hasSizeLessThanOrEqualTo(CAPACITY);
    assertThat(rows.stream().mapToLong(Row::bytes).sum()).isEqualTo(MANY * (MANY - 1L) / 2);
  }

  private List<Row> fill(int messages, IntUnaryOperator tagOf, IntUnaryOperator sizeOf) {
    int only = log.newChannel();
    for (int i = 0; i < messages; i++) {
      log.add(only, 1000L * i, MessageKind.P2P, tagOf.applyAsInt(i), sizeOf.applyAsInt(i));
    }
    List<Row> rows = new ArrayList<>();
    log.forEach(
        (channel, timeNs, kind, tag, count, bytes) -> rows.add(new Row(timeNs, tag, count, bytes)));
    return rows;
  }
}
