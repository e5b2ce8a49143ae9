package weft.phases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.CollectiveRow;
import weft.table.CommunicatorRow;
import weft.table.FlowRow;
import weft.table.MessageRow;
import weft.table.Row;
import weft.table.TimeRange;

class PhasesTest {
  @TempDir Path folder;

  @Test
  void findsNoneWithoutTraffic() {
    try (Dataset data = TestRuns.open(folder, new SyntheticProgram(1, 1, 0).rows("a", 0))) {
      assertThat(Phases.of(data)).isEmpty();
      assertThat(Scope.all(data)).isEmpty();
    }
  }

  @Test
  void listsRepeatedPhasesOnceAndKeepsJobsAndStorageApart() {
    SyntheticProgram cyclic = new SyntheticProgram(4, 1, 1);
    for (int cycle = 0; cycle < 3; cycle++) {
      cyclic.ringExchangeGather();
    }
    SyntheticProgram steady = new SyntheticProgram(6, 1, 2);
    List<Row> rows = new ArrayList<>(cyclic.rows("a", 0));
    rows.add(TestRuns.captured(20, null, null, "server"));
    for (int i = 0; i < 60; i++) {
      steady.shift(2, 100, 0);
      rows.add(message(i % 4, 20, 1000L * i, 1, "storage"));
    }
    rows.addAll(steady.rows("b", 10));

    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(Phases.of(data))
          .extracting(Phase::job, Phase::label, Phase::repeats, Phase::messages)
          .containsExactlyInAnyOrder(
              tuple("a", "ring shift 1", 3, 3 * 400L),
              tuple("a", "all-to-all 4 ranks", 3, 3 * 240L),
              tuple("a", "all-to-one root 0", 3, 3 * 15L),
              tuple("b", "ring shift 2", 1, 360L),
              tuple("storage", "all-to-one root server", 1, 60L));
    }
  }

  @Test
  void countsAllTrafficWhenItReadsOnlySomeSenders() {
    SyntheticProgram program = new SyntheticProgram(48, 1, 1);
    program.ringExchangeGather();

    try (Dataset data = TestRuns.open(folder, program.rows("a", 0))) {
      List<Phase> phases = Phases.of(data, TimeRange.ALL, 30_000, 0);

      assertThat(phases)
          .extracting(Phase::label)
          .containsExactly("ring shift 1", "all-to-all 48 ranks", "all-to-one root 0");
      assertThat(phases.stream().mapToLong(Phase::messages).sum())
          .isEqualTo(48 * 100 + 48 * 47 * 20 + 47 * 5);
    }
  }

  @Test
  void sumsOverTimeWhenFewSendersHaveTooManyMessages() {
    SyntheticProgram program = new SyntheticProgram(5, 1, 1);
    for (int i = 0; i < 2000; i++) {
      program.shift(1, 100, 0);
    }
    for (int i = 0; i < 2000; i++) {
      program.shift(1 + i % 4, 4000, 0);
    }

    try (Dataset data = TestRuns.open(folder, program.rows("a", 0))) {
      assertThat(Phases.of(data, TimeRange.ALL, 4000, 0))
          .extracting(Phase::label, Phase::messages)
          .containsExactly(tuple("ring shift 1", 10_000L), tuple("all-to-all 5 ranks", 10_000L));
    }
  }

  @Test
  void parsesShortPhasesThatSumsOverTimeWouldBlur() {
    SyntheticProgram program = new SyntheticProgram(4, 1, 1);
    for (int cycle = 0; cycle < 100; cycle++) {
      program.ringExchangeGather(5, 3, 3, 1000);
    }

    try (Dataset data = TestRuns.open(folder, program.rows("a", 0))) {
      assertThat(Phases.of(data, TimeRange.ALL, 1000, 10_000))
          .extracting(Phase::label, Phase::repeats, Phase::messages)
          .containsExactly(
              tuple("ring shift 1", 100, 2000L),
              tuple("all-to-all 4 ranks", 100, 3600L),
              tuple("all-to-one root 0", 100, 900L));
    }
  }

  @Test
  void takesThePairsThatOneHostCannotSeeForUnknown() {
    SyntheticProgram program = new SyntheticProgram(12, 1, 1);
    program.ringExchangeGather();
    List<Row> rows = new ArrayList<>(program.rows("a", 0));
    rows.removeIf(row -> row instanceof MessageRow sent && sent.src() != 5 && sent.dst() != 5);
    for (int rank = 0; rank < 12; rank++) {
      rows.add(new FlowRow(5, rank, 1L, "ib", 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, "RC", null, null, 0));
    }

    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(Phases.of(data))
          .extracting(Phase::label, Phase::messages)
          .containsExactly(
              tuple("ring shift 1", 200L),
              tuple("all-to-all 12 ranks", 2 * 11 * 20L),
              tuple("all-to-one root 0", 5L));
    }
  }

  @Test
  void findsPhasesInTheTotalsOfAProfile() {
    List<Row> rows = new ArrayList<>(new SyntheticProgram(4, 1, 0).rows("a", 0));
    for (int rank = 0; rank < 4; rank++) {
      rows.add(new CommunicatorRow(0, rank, rank, null));
      for (long second = 0; second < 3; second++) {
        long timeNs = second * 1_000_000_000 + rank;
        rows.add(message(rank, (rank + 1) % 4, timeNs, 100, "p2p"));
        rows.add(
            new CollectiveRow(
                rank, null, timeNs + 3_000_000_000L, 10, 0, "to-others", null, 10_000));
        rows.add(
            new CollectiveRow(rank, null, timeNs + 6_000_000_000L, 10, 0, "to-root", 2, 10_000));
      }
    }

    try (Dataset data = TestRuns.open(folder, rows)) {
      assertThat(Phases.restOnTotals(data)).isTrue();
      assertThat(Phases.of(data))
          .extracting(Phase::label, Phase::messages, Phase::bytes)
          .containsExactly(
              tuple("ring shift 1", 1200L, 1_200_000L),
              tuple("all-to-all 4 ranks", 360L, 360_000L),
              tuple("all-to-one root 2", 90L, 90_000L));
    }
  }

  private static MessageRow message(int src, int dst, long timeNs, long count, String kind) {
    return new MessageRow(
        src,
        dst,
        timeNs,
        null,
        count,
        1000 * count,
        null,
        null,
        kind,
        "wire",
        null,
        null,
        null,
        null);
  }
}
