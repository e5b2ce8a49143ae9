package weft.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.table.Fanout.TO_OTHERS;
import static weft.table.Fanout.TO_ROOT;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.CollectiveRow;
import weft.table.CommunicatorRow;
import weft.table.EndpointRow;
import weft.table.Fanout;
import weft.table.MessageKind;
import weft.table.MessageRow;
import weft.table.Row;
import weft.table.TimeRange;

class DistributionTest {
  @TempDir Path folder;
  private final List<Row> rows = new ArrayList<>();

  @Test
  void countsEachPeerOfRandomCollectivesAsTheMatrixDoes() {
    Random random = new Random(2);
    ranks(11);
    Map<Long, Long> truth = new TreeMap<>();
    for (int comm = 0; comm < 30; comm++) {
      List<Integer> members = new ArrayList<>(IntStream.range(0, 11).boxed().toList());
      Collections.shuffle(members, random);
      int size = 1 + random.nextInt(11);
      for (int from = 0; from < size; from++) {
        rows.add(new CommunicatorRow(comm, from, members.get(from), null));
        Fanout fanout = List.of(Fanout.values()).get(random.nextInt(3));
        int root = random.nextInt(size);
        long each = random.nextInt(20);
        rows.add(
            new CollectiveRow(members.get(from), 1L, 0, 3, comm, fanout.label(), root, 3 * each));
        for (int to = 0; to < size; to++) {
          if (to != from && (fanout == TO_OTHERS || (fanout == TO_ROOT ? to == root : to > from))) {
            truth.merge(each, 3L, Long::sum);
          }
        }
      }
    }

    try (Dataset data = TestRuns.open(folder, rows)) {
      List<Bucket<Long>> sizes = new MessageDistributions(data, Selection.ALL).sizes().list();
      assertThat(sizes)
          .containsExactlyElementsOf(
              truth.entrySet().stream()
                  .map(e -> bucket(e.getKey(), e.getValue(), e.getKey() * e.getValue()))
                  .toList());
      assertThat(sizes.stream().mapToLong(Bucket::bytes).sum())
          .isEqualTo(new Traffic(data, Selection.ALL).summary(0).bytes());
    }
  }

  @Test
  void countsTheOtherSideOfAnIntercommunicator() {
    ranks(5);
    IntStream.range(0, 5).forEach(r -> rows.add(new CommunicatorRow(0, r % 3, r, r / 3)));
    rows.add(new CollectiveRow(0, 1L, 0, 1, 0, TO_OTHERS.label(), null, 8));
    rows.add(new CollectiveRow(4, 1L, 0, 1, 0, TO_ROOT.label(), 1, 5));

    assertThat(list(Selection.ALL, MessageDistributions::sizes))
        .containsExactly(bucket(5, 1, 5), bucket(8, 2, 16));
  }

  @Test
  void roundsSizesDownToPowersOfTwoAndKeepsEmptyMessagesApart() {
    ranks(2);
    long large = 1L << 55;
    for (long size : new long[] {0, 1, 1023, 1024, 2047, large - 1}) {
      message(0, 0, 1, size);
    }

    assertThat(list(Selection.ALL, MessageDistributions::sizeClasses))
        .containsExactly(
            bucket(0, 1, 0),
            bucket(1, 1, 1),
            bucket(512, 1, 1023),
            bucket(1024, 2, 3071),
            bucket(large / 2, 1, large - 1));
  }

  @Test
  void measuresGapsWithinEachSenderAndACollectiveIsSentAtOnce() {
    ranks(4);
    IntStream.range(0, 4).forEach(rank -> rows.add(new CommunicatorRow(0, rank, rank, null)));
    message(0, 0, 1, 1);
    message(1, 500, 1, 1);
    message(0, 1999, 1, 10);
    message(0, 1999 + 2000, 1, 20);
    rows.add(new CollectiveRow(1, 1L, 500 + 99, 1, 0, TO_OTHERS.label(), null, 8));

    assertThat(list(Selection.ALL, MessageDistributions::gapsNs))
        .containsExactly(
            bucket(0, 2, 16), bucket(50, 1, 8), bucket(1000, 1, 10), bucket(2000, 1, 20));
  }

  @Test
  void aTotalHasItsMeanSizeAndNoGaps() {
    ranks(2);
    message(0, 0, 1, 4);
    message(0, 10, 3, 13);
    message(0, 1000, 1, 4);
    message(0, 1100, 1, 4);

    try (Dataset data = TestRuns.open(folder, rows)) {
      MessageDistributions messages = new MessageDistributions(data, Selection.ALL);
      assertThat(messages.sizes().list()).containsExactly(bucket(4, 6, 25));
      assertThat(messages.gapsNs().list()).containsExactly(bucket(100, 1, 4));
      assertThat(messages.doubts()).isEqualTo(new MessageDistributions.Doubts(3, 3));
    }
  }

  @Test
  void keepsOnlyTheChosenKindTimeAndJob() {
    ranks(2);
    rows.add(new EndpointRow(2, "it's b", 0, null, null, null, null, null, null, null, null));
    rows.add(new MessageRow(2, 2, 5L, null, 1, 7, 0, 0, "storage", "wire", null, null, null, null));
    message(0, 5, 1, 1);
    message(0, 6, 1, 2);
    Selection.By by = Selection.By.RANK;

    try (Dataset data = TestRuns.open(folder, rows)) {
      Function<Selection, List<Bucket<Long>>> sizes =
          selection -> new MessageDistributions(data, selection).sizes().list();
      assertThat(sizes.apply(new Selection(MessageKind.P2P, by, new TimeRange(0, 5))))
          .containsExactly(bucket(1, 1, 1));
      assertThat(sizes.apply(new Selection(null, by, TimeRange.ALL, "it's b")))
          .containsExactly(bucket(7, 1, 7));
    }
  }

  @Test
  void splitsSlicesAtTheCuts() {
    ranks(2);
    IntStream.of(99, 100, 103, 104, 110, 125).forEach(timeNs -> message(0, timeNs, 1, timeNs));
    Slices slices = new Slices(100, 10, List.of(104L, 110L, 121L));

    assertThat(slices.startsNs(125)).containsExactly(100, 104, 110, 110, 120, 121);
    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(new MessageDistributions(data, Selection.ALL).sizes().overTime(slices))
          .map(bucket -> bucket.value() + " in " + bucket.slice())
          .containsExactly("100 in 0", "103 in 0", "104 in 1", "110 in 3", "125 in 5");
    }
  }

  private void ranks(int count) {
    for (int rank = 0; rank < count; rank++) {
      rows.add(new EndpointRow(rank, "a", rank, null, null, null, null, null, null, null, null));
    }
  }

  private void message(int src, long sendNs, long count, long bytes) {
    rows.add(
        new MessageRow(
            src, 1, sendNs, null, count, bytes, 0, 0, "p2p", "logical", 1L, null, null, null));
  }

  private List<Bucket<Long>> list(
      Selection selection, Function<MessageDistributions, Distribution<Long>> which) {
    try (Dataset data = TestRuns.open(folder, rows)) {
      return which.apply(new MessageDistributions(data, selection)).list();
    }
  }

  private static Bucket<Long> bucket(long value, long count, long bytes) {
    return new Bucket<>(0, value, count, bytes);
  }
}
