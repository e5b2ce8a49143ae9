package weft.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.table.Fanout.TO_HIGHER;
import static weft.table.Fanout.TO_OTHERS;
import static weft.table.Fanout.TO_ROOT;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.CollectiveRow;
import weft.table.CommunicatorRow;
import weft.table.EndpointRow;
import weft.table.Fanout;
import weft.table.FlowRow;
import weft.table.MessageKind;
import weft.table.MessageRow;
import weft.table.Row;
import weft.table.TimeRange;
import weft.traffic.BinnedMatrix.Cell;

class TrafficTest {
  @TempDir Path folder;
  private final List<Row> rows = new ArrayList<>();

  @Test
  void ordersRanksByNumberThenAddressesAndKeepsSendsToSelf() {
    ranks(11);
    endpoint(11, null, null, "10.0.0.10");
    endpoint(12, null, null, "10.0.0.9");
    message(10, 2, 5L, 1, 8);
    message(2, 2, 5L, 1, 0);
    message(10, 2, 6L, 3, 30);
    message(11, 0, 5L, 1, 1);
    message(12, 11, 5L, 1, 2);

    assertThat(pairs(Selection.ALL))
        .containsExactly("2>2 1 0", "10>2 4 38", "10.0.0.9>10.0.0.10 1 2", "10.0.0.10>0 1 1");
  }

  @ParameterizedTest
  @CsvSource({"1, 3, true", "1, 0, true", "2, 3, false"})
  void ranksAreRemoteOnlyIfEveryFlowTouchesOneOtherHost(int src, int dst, boolean oneHost) {
    IntStream.range(0, 4).forEach(rank -> rows.add(TestRuns.captured(rank, "a", rank, "n" + rank)));
    for (int[] ends : new int[][] {{0, 1}, {2, 1}, {src, dst}}) {
      rows.add(
          new FlowRow(
              ends[0], ends[1], 1L, "ib", 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, "RC", null, null, 0));
    }

    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(new Traffic(data, Selection.ALL).remote())
          .containsExactly(oneHost, false, oneHost, oneHost);
    }
  }

  @Test
  void ranksBehindOneCapturedAdapterAreUnobservableButRecordedOnesAreNot() {
    IntStream.range(0, 6).forEach(rank -> endpoint(rank, rank, "n", "10.0.0." + rank / 3));
    endpoint(6, 6, "n", null);

    try (Dataset data = TestRuns.open(folder, rows)) {
      Traffic traffic = new Traffic(data, Selection.ALL);
      BinnedMatrix each = traffic.binned(7);
      for (int src = 0; src < 7; src++) {
        for (int dst = 0; dst < 7; dst++) {
          assertThat(each.isUnobservable(src, dst)).isEqualTo(src < 6 && src / 3 == dst / 3);
        }
      }
      BinnedMatrix twos = traffic.binned(4);
      assertThat(IntStream.range(0, 4).filter(bin -> twos.isUnobservable(bin, bin)))
          .containsExactly(0, 2);
    }
  }

  @Test
  void spreadsEachFanoutInWorldRanks() {
    ranks(6);
    communicator(0, null, 5, 3, 1);
    collective(3, 0, TO_OTHERS, 1, 2, 20);
    collective(1, 0, TO_ROOT, 0, 1, 7);
    collective(5, 0, TO_ROOT, 0, 1, 7);
    collective(5, 0, TO_HIGHER, null, 1, 4);
    collective(1, 0, TO_HIGHER, null, 1, 4);

    assertThat(pairs(Selection.ALL))
        .containsExactly("1>5 1 7", "3>1 2 20", "3>5 2 20", "5>1 1 4", "5>3 1 4");
  }

  @Test
  void sendsToTheOtherSideOfAnIntercommunicator() {
    ranks(4);
    communicator(0, 0, 0, 1);
    communicator(0, 1, 2, 3);
    collective(0, 0, TO_OTHERS, null, 1, 8);
    collective(3, 0, TO_ROOT, 1, 1, 5);

    assertThat(pairs(Selection.ALL)).containsExactly("0>2 1 8", "0>3 1 8", "3>1 1 5");
  }

  @Test
  void countsTrafficWithinAHostButNotFromARankToItselfInACollective() {
    endpoint(0, 0, "n10", null);
    endpoint(1, 1, "n10", null);
    endpoint(2, 2, "n9", null);
    endpoint(3, 3, null, null);
    communicator(0, null, 0, 1, 2, 3);
    collective(0, 0, TO_OTHERS, null, 1, 8);
    collective(2, 0, TO_OTHERS, null, 1, 1);

    assertThat(pairs(new Selection(null, Selection.By.HOST, TimeRange.ALL)))
        .containsExactly("n9>n10 2 2", "n9>? 1 1", "n10>n9 1 8", "n10>n10 1 8", "n10>? 1 8");
  }

  @Test
  void selectsByKindAndByTimeOfSendingOrElseOfReceiving() {
    ranks(2);
    communicator(0, null, 0, 1);
    collective(1, 0, TO_OTHERS, null, 1, 1000);
    message(0, 1, 99L, 1, 1);
    message(0, 1, 200L, 1, 2);
    message(0, 1, null, 1, 4);
    rows.add(new MessageRow(0, 1, null, 150L, 1, 8, 0, 0, "p2p", "logical", null, null, 1L, 1L));

    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(pairs(data, of(MessageKind.P2P, TimeRange.ALL))).containsExactly("0>1 4 15");
      assertThat(pairs(data, of(MessageKind.COLLECTIVE, TimeRange.ALL)))
          .containsExactly("1>0 1 1000");
      assertThat(pairs(data, of(null, new TimeRange(100, 200))))
          .containsExactly("0>1 2 10", "1>0 1 1000");
      assertThat(pairs(data, of(null, new TimeRange(101, 199)))).containsExactly("0>1 1 8");
    }
  }

  @Test
  void knowsWhenARangeMayCutATotal() {
    ranks(2);
    message(0, 1, 10L, 1, 1);
    message(0, 1, 50L, 9, 90);
    message(0, 1, 90L, 1, 1);

    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(new Traffic(data, of(null, new TimeRange(60, 70))).cutsTotals()).isTrue();
      assertThat(new Traffic(data, of(null, new TimeRange(10, 40))).cutsTotals()).isFalse();
      assertThat(new Traffic(data, of(null, new TimeRange(10, 90))).cutsTotals()).isFalse();
      assertThat(new Traffic(data, Selection.ALL).cutsTotals()).isFalse();
    }
  }

  @Test
  void slicesByTime() {
    ranks(2);
    communicator(0, null, 0, 1);
    collective(1, 0, TO_OTHERS, null, 1, 64);
    message(0, 1, 79L, 1, 1);
    message(0, 1, 80L, 1, 2);
    message(0, 1, 89L, 1, 4);
    message(0, 1, 90L, 1, 8);

    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(new Traffic(data, Selection.ALL).binnedOverTime(8, 80, 10).cells())
          .containsExactly(
              new Cell(0, 0, 1, 2, 6), new Cell(1, 0, 1, 1, 8), new Cell(2, 1, 0, 1, 64));
    }
  }

  @Test
  void agreesWithSpreadingEachCollectiveByHand() {
    Random random = new Random(1);
    int ranks = 23;
    int perBin = 5;
    ranks(ranks);
    long[][] bytes = new long[ranks][ranks];
    long[][] binned = new long[5][5];
    for (int comm = 0; comm < 40; comm++) {
      List<Integer> members = new ArrayList<>(IntStream.range(0, ranks).boxed().toList());
      if (comm % 2 == 0) {
        Collections.shuffle(members, random);
      }
      int size = comm % 3 == 0 ? ranks : 1 + random.nextInt(ranks);
      communicator(comm, null, members.stream().limit(size).mapToInt(rank -> rank).toArray());
      for (int from = 0; from < size; from++) {
        Fanout fanout = List.of(Fanout.values()).get(random.nextInt(3));
        int root = random.nextInt(size);
        int each = 1 + random.nextInt(1000);
        collective(members.get(from), comm, fanout, root, 1, each);
        for (int to = 0; to < size; to++) {
          if (to != from && (fanout == TO_OTHERS || (fanout == TO_ROOT ? to == root : to > from))) {
            bytes[members.get(from)][members.get(to)] += each;
            binned[members.get(from) / perBin][members.get(to) / perBin] += each;
          }
        }
      }
    }

    try (Dataset data = TestRuns.open(folder, rows)) {
      Traffic traffic = new Traffic(data, Selection.ALL);
      assertThat(dense(traffic.binned(ranks))).isDeepEqualTo(bytes);
      assertThat(dense(traffic.binned(5))).isDeepEqualTo(binned);
      assertThat(traffic.binned(5).bins())
          .extracting(BinnedMatrix.Bin::label)
          .containsExactly("0-4", "5-9", "10-14", "15-19", "20-22");
    }
  }

  @Test
  void sumsAMillionAllreducesOnThousandsOfRanks() {
    int ranks = 4096;
    ranks(ranks);
    communicator(0, null, IntStream.range(0, ranks).toArray());
    IntStream.range(0, ranks).forEach(r -> collective(r, 0, TO_OTHERS, null, 1_000_000, 8_000_000));
    message(7, 9, 1L, 1, 1);

    try (Dataset data = TestRuns.open(folder, rows)) {
      Traffic.Summary summary = new Traffic(data, Selection.ALL).summary(2);
      long pairs = (long) ranks * (ranks - 1);
      assertThat(summary.pairs()).isEqualTo(pairs);
      assertThat(summary.messages()).isEqualTo(pairs * 1_000_000 + 1);
      assertThat(summary.bytes()).isEqualTo(pairs * 8_000_000 + 1);
      assertThat(summary.heaviest())
          .map(TrafficTest::text)
          .containsExactly("7>9 1000001 8000001", "0>1 1000000 8000000");
    }
  }

  @Test
  void keepsTheCommunicatorsOfSeveralRunsApart() {
    ranks(3);
    communicator(0, null, 0, 1);
    collective(0, 0, TO_OTHERS, null, 1, 8);
    TestRuns.write(folder.resolve("a.weft"), sink -> rows.forEach(sink::add));
    communicator(1, null, 0, 2);
    collective(0, 1, TO_OTHERS, null, 1, 1);
    TestRuns.write(folder.resolve("b.weft"), sink -> rows.forEach(sink::add));

    try (Dataset data = Dataset.open(folder)) {
      assertThat(pairs(data, Selection.ALL)).containsExactly("0>1 2 16", "0>2 1 1");
    }
  }

  @Test
  void findsNothingInAnEmptyRun() {
    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(pairs(data, Selection.ALL)).isEmpty();
      assertThat(new Traffic(data, Selection.ALL).binned(8))
          .isEqualTo(new BinnedMatrix(List.of(), List.of()));
    }
  }

  private void ranks(int count) {
    IntStream.range(0, count).forEach(rank -> endpoint(rank, rank, "host", null));
  }

  private void endpoint(int id, Integer rank, String host, String address) {
    rows.add(new EndpointRow(id, null, rank, host, address, null, null, null, null, null, null));
  }

  private void communicator(int id, Integer side, int... members) {
    for (int position = 0; position < members.length; position++) {
      rows.add(new CommunicatorRow(id, position, members[position], side));
    }
  }

  private void collective(int from, int comm, Fanout fanout, Integer root, long count, long bytes) {
    rows.add(new CollectiveRow(from, 1L, 100, count, comm, fanout.label(), root, bytes));
  }

  private void message(int src, int dst, Long sendNs, long count, long bytes) {
    rows.add(
        new MessageRow(
            src, dst, sendNs, null, count, bytes, 0, 0, "p2p", "logical", 1L, null, null, null));
  }

  private static Selection of(MessageKind kind, TimeRange range) {
    return new Selection(kind, Selection.By.RANK, range);
  }

  private List<String> pairs(Selection selection) {
    try (Dataset data = TestRuns.open(folder, rows)) {
      return pairs(data, selection);
    }
  }

  private static List<String> pairs(Dataset data, Selection selection) {
    List<String> pairs = new ArrayList<>();
    new Traffic(data, selection).forEachPair(pair -> pairs.add(text(pair)));
    return pairs;
  }

  private static String text(Pair pair) {
    return "%s>%s %d %d"
        .formatted(pair.src().label(), pair.dst().label(), pair.messages(), pair.bytes());
  }

  private static long[][] dense(BinnedMatrix matrix) {
    long[][] bytes = new long[matrix.bins().size()][matrix.bins().size()];
    matrix.cells().forEach(cell -> bytes[cell.src()][cell.dst()] += cell.bytes());
    return bytes;
  }
}
