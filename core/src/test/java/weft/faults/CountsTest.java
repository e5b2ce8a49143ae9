package weft.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static weft.faults.Logs.LEAF0;
import static weft.faults.Logs.LEAF1;
import static weft.faults.Logs.SECOND;
import static weft.faults.Logs.SPINE;
import static weft.faults.Logs.line;
import static weft.faults.Logs.rise;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.EventType;
import weft.table.LinkRow;
import weft.table.Row;
import weft.table.TimeRange;

class CountsTest {
  private static final int DAY_S = 86_400;

  @TempDir Path folder;

  @Test
  void ranksAStuckFaultCounterFirstAndWaitingLast() {
    List<Row> rows =
        List.of(
            rise(0, "waits", 1, "congestion", 9_000_000_000L, false),
            rise(0, "waited", 1, "congestion", 4_294_967_295L, true),
            rise(0, "drops", 1, "discard", 5000, false),
            rise(0, "few", 1, "link-error", 3, false),
            rise(0, "many", 1, "link-error", 100_000, false),
            rise(0, "stuck", 1, "link-error", 0, true));
    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(Counts.of(Events.in(data), Key.PORT))
          .extracting(count -> count.place().node())
          .containsExactly("stuck", "many", "few", "drops", "waited", "waits");
    }
  }

  @Test
  void countsBothEndsAsOneLinkAndAnEpisodeForEachPortThatItTouched() {
    List<Row> rows = Logs.fabric();
    rows.add(rise(0, LEAF1, 5, "link-error", 2, false));
    rows.add(rise(200, LEAF1, 1, "link-error", 1, false));
    rows.add(rise(400, LEAF1, 5, "link-error", 2, false));
    rows.add(rise(500, SPINE, 2, "link-down", 7, false));
    rows.add(line(600, "cn1", null, "link-up"));
    try (Dataset data = TestRuns.open(folder, rows)) {
      Events events = Events.in(data);

      assertThat(Counts.of(events, Key.LINK))
          .extracting(count -> count.place().link(), Count::count, Count::episodes, Count::byType)
          .containsExactly(
              tuple("spine[2] <-> leaf1[5]", 11L, 2L, Map.of("link-down", 7L, "link-error", 4L)),
              tuple("leaf1[1] <-> cn1 mlx5_0[1]", 2L, 2L, Map.of("link-error", 1L, "link-up", 1L)));
      assertThat(Counts.of(events, Key.SWITCH))
          .extracting(Count::switchName, Count::count, Count::episodes)
          .containsExactly(tuple("spine", 7L, 1L), tuple("leaf1", 6L, 2L));
    }
  }

  @Test
  void findsAnEpisodeOnceWhenSlicesOfTimeCutIt() {
    // Ten bursts, an hour apart, of 30 lines that come every 100 s.
    List<Row> rows =
        IntStream.range(0, 300)
            .<Row>mapToObj(i -> line(i / 30 * 3600 + i % 30 * 100, LEAF0, 1, "link-error"))
            .toList();
    try (Dataset data = TestRuns.open(folder, rows)) {
      Events events = Events.in(data);
      assertThat(events.types()).contains("link-error");
      String hours = "SELECT time_ns / 3600e9 FROM (%s) WHERE opens AND NOT alone ORDER BY 1";

      assertThat(events.slices(7))
          .hasSize(7)
          .flatMap(slice -> data.list(Double.class, hours.formatted(events.marksIn(slice))))
          .containsExactly(0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0);
    }
  }

  @Test
  void listsDaysInOrderAndCountsAnEpisodeOnTheDayThatItStarts() {
    List<Row> rows =
        List.of(
            line(DAY_S - 10, null, null, "throttle"),
            line(DAY_S + 10, null, null, "throttle"),
            rise(2 * DAY_S, "a", 1, "link-error", 9, false),
            line(2 * DAY_S + 61, "a", 1, "link-error"),
            line(9 * DAY_S, "a", 1, "link-error"));
    try (Dataset data = TestRuns.open(folder, rows)) {
      Events week = Events.in(data, Set.of(), new TimeRange(0, SECOND * 7 * DAY_S), 60 * SECOND);
      Events throttles = Events.in(data, Set.of(EventType.THROTTLE), TimeRange.ALL, 0);

      assertThat(Counts.of(week, Key.DAY, Key.TYPE))
          .extracting(count -> count.day().toString(), Count::count, Count::episodes)
          .containsExactly(
              tuple("1970-01-01", 1L, 1L),
              tuple("1970-01-02", 1L, 0L),
              tuple("1970-01-03", 10L, 2L));
      assertThat(Counts.of(throttles, Key.CABINET))
          .extracting(Count::cabinet, Count::episodes, Count::firstNs, Count::lastNs)
          .containsExactly(tuple(null, 2L, (DAY_S - 10) * SECOND, (DAY_S + 10) * SECOND));
    }
  }

  @Test
  void aLinkFlapsIfItFallsThriceInADayHoweverManyEndsSaySo() {
    List<Row> rows = Logs.fabric();
    for (int fall : IntStream.range(0, 4).toArray()) {
      rows.add(line(60 * fall, LEAF1, 5, "link-down"));
      rows.add(line(60 * fall + 1, SPINE, 2, "link-down"));
      rows.add(line(DAY_S / 2.0 * fall, LEAF0, 5, "link-down"));
      rows.add(line(60 * fall, SPINE, null, "link-down"));
    }
    rows.add(line(5 * DAY_S, LEAF1, 5, "link-down"));
    rows.add(rise(0, LEAF0, 1, "link-down", 40, false));
    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(Flapping.of(Events.in(data)))
          .containsExactly(
              new Flapping(new Place("leaf1", 5, "spine", 2), 5, 4, 0, SECOND * 5 * DAY_S));
    }
  }

  @Test
  void aLinkThatTheLaterFabricLacksIsLostAndKeepsItsPeer() {
    List<Row> later = Logs.fabric();
    later.remove(new LinkRow(LEAF1, 5, SPINE, 2, null, null, 3));
    later.add(line(0, LEAF1, 5, "link-down"));
    Path before = TestRuns.write(folder.resolve("1.weft"), to -> Logs.fabric().forEach(to::add));
    Path after = TestRuns.write(folder.resolve("2.weft"), to -> later.forEach(to::add));
    Place dead = new Place("leaf1", 5, "spine", 2);
    try (Dataset data = Dataset.open(before, after)) {
      assertThat(LostLinks.in(data)).containsExactly(dead);
      assertThat(Counts.of(Events.in(data), Key.PORT))
          .extracting(Count::place)
          .containsExactly(dead);
    }
  }
}
