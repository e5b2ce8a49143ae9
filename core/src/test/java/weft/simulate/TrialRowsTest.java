package weft.simulate;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weft.fabric.FatTree;
import weft.scenario.Job;
import weft.scenario.Pattern;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.scenario.Servers;
import weft.scenario.Trial;
import weft.scenario.Window;
import weft.sim.Settings;
import weft.sim.Task;
import weft.table.CallRow;
import weft.table.CounterRow;
import weft.table.MessageRow;
import weft.table.ProfileRow;
import weft.table.Row;
import weft.table.RowSink;

class TrialRowsTest {
  private static final int SIZE = 16_384;

  private record Rows(List<Row> all) implements RowSink {
    static Rows of(Scenario scenario) {
      Rows rows = new Rows(new ArrayList<>());
      new TrialRows(scenario, rows).run(share -> {});
      return rows;
    }

    <T> List<T> only(Class<T> type) {
      return all.stream().filter(type::isInstance).map(type::cast).toList();
    }

    long last(String host, String name) {
      return only(CounterRow.class).stream()
          .filter(row -> row.host().equals(host) && row.name().equals(name))
          .mapToLong(CounterRow::value)
          .max()
          .orElseThrow();
    }

    @Override
    public void add(Row row) {
      all.add(row);
    }

    @Override
    public void warn(String message) {
      throw new AssertionError(message);
    }
  }

  private record Key(int endpoint, Long seq) {}

  @ParameterizedTest
  @EnumSource
  void joinsEachMessageToCallsThatFitItsTimes(Pattern pattern) {
    Rows rows = Rows.of(scenario(job("a", pattern, 7), job("b", Pattern.STENCIL, 6)));
    Map<Key, CallRow> calls =
        rows.only(CallRow.class).stream()
            .collect(toMap(c -> new Key(c.endpoint(), c.seq()), c -> c));

    assertThat(rows.only(MessageRow.class)).hasSizeGreaterThan(100);
    for (MessageRow message : rows.only(MessageRow.class)) {
      assertThat(message.bytes()).isEqualTo(SIZE);
      assertThat(message.sendCall() != null || message.recvDoneCall() != null).isTrue();
      if (message.sendCall() != null) {
        CallRow send = calls.get(new Key(message.src(), message.sendCall()));
        assertThat(message.recvNs())
            .isBetween(send.startNs(), send.startNs() + send.durationNs() + 1);
      }
      if (message.recvDoneCall() != null) {
        CallRow receive = calls.get(new Key(message.dst(), message.recvDoneCall()));
        assertThat(receive.startNs() + receive.durationNs() + 1)
            .isGreaterThanOrEqualTo(message.recvNs());
      }
    }
    assertThat(rows.only(ProfileRow.class).stream().mapToLong(ProfileRow::calls).sum())
        .isEqualTo(calls.size());
  }

  @Test
  void givesTheOutcomesOfAnUnobservedTrialAndTheSameRowsForASeed() {
    Scenario scenario = scenario(job("a", Pattern.PAIRS, 8), job("b", Pattern.WRITE, 6));

    assertThat(SimulatedRun.outcomes(scenario, share -> {}))
        .isEqualTo(Trial.run(scenario, job -> true));
    assertThat(Rows.of(scenario))
        .isEqualTo(Rows.of(scenario))
        .isNotEqualTo(Rows.of(scenario.withSeed(2)));
  }

  @Test
  void countsWordsAndWaitingAtTheRateAtWhichHostsDrain() {
    Placement hosts = new Placement.Hosts(List.of("node00", "node01"));
    Job job = new Job("a", Pattern.INCAST, 2, 1, 10_000_000, 0, hosts, 0, Task.UNLIMITED);
    Scenario scenario =
        new Scenario(
            FatTree.parse("fat-tree:radix=4"),
            Settings.DEFAULTS,
            Servers.NONE,
            List.of(job),
            new Window(0, 1),
            1.25e9);

    // 10 MB take 8 ms at a tenth of the link's rate, so the sender waits for nine tenths of that.
    Rows rows = Rows.of(scenario);
    assertThat(rows.only(MessageRow.class).get(0).recvNs()).isCloseTo(8_000_000, within(10_000L));
    assertThat(rows.last("node01", "port_xmit_data")).isCloseTo(2_500_000, within(50_000L));
    assertThat(rows.last("node00", "port_rcv_data")).isCloseTo(2_500_000, within(50_000L));
    assertThat(rows.last("node01", "port_xmit_wait")).isCloseTo(7_200_000, within(150_000L));
    assertThat(rows.only(CounterRow.class))
        .filteredOn(row -> Objects.equals(row.host(), "node01"))
        .extracting(CounterRow::device)
        .containsOnly("node01:1");
  }

  private static Job job(String name, Pattern pattern, int nodes) {
    return new Job(name, pattern, nodes, 1, SIZE, 5000, Placement.Rule.RANDOM, 0, Task.UNLIMITED);
  }

  private static Scenario scenario(Job... jobs) {
    Servers servers = new Servers(2, Placement.Rule.OWN_LEAVES, Task.UNLIMITED);
    return new Scenario(
        FatTree.parse("fat-tree:radix=4"),
        Settings.DEFAULTS,
        servers,
        List.of(jobs),
        new Window(0, 200_000));
  }
}
