package weft.prometheus;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SeriesTableTest {
  private static final int LIMIT = 200;

  private final SeriesTable table = new SeriesTable(LIMIT);

  @Test
  void foldsWhatIsPastTheLimitAndKeepsSumsWholeAndRising() {
    Map<Series, Double> before = Map.of();
    for (int step = 1; step <= 30; step++) {
      int hosts = 10 * step;
      int names = 3 * step;
      table.update("job", calls(hosts, names, step), true, false);

      SeriesTable.View view = table.view();
      assertThat(view.values().size() + MetricsServer.OWN_SERIES).isLessThanOrEqualTo(LIMIT);
      assertThat(sum(Metric.CALLS)).isEqualTo(hosts * names * step);
      assertThat(sum(Metric.CALLS_IN_PROGRESS)).isEqualTo(hosts * names);
      long exact =
          view.values().keySet().stream().filter(s -> !s.labelValues().contains("(other)")).count();
      assertThat(view.folded()).isEqualTo(2L * hosts * names - exact);
      before.forEach(
          (series, value) -> {
            if (series.metric() == Metric.CALLS) {
              assertThat(view.values().get(series)).isGreaterThanOrEqualTo(value);
            }
          });
      before = view.values();
    }
  }

  @Test
  void keepsTheCallsNameWhenOnlyHostsAreTooMany() {
    table.update("job", calls(1000, 2, 1), true, false);

    assertThat(table.view().values().keySet())
        .filteredOn(series -> series.metric() == Metric.CALLS)
        .allMatch(series -> series.labelValues().get(3).startsWith("call"));
  }

  @Test
  void holdsACounterUntilItsValueIsPassedOrItsRunRestarts() {
    table.update("job", calls(1, 1, 5), true, false);
    table.update("job", calls(1, 1, 3), true, false);
    table.update("job", List.of(), true, false);
    assertThat(sum(Metric.CALLS)).isEqualTo(5);
    table.update("job", calls(1, 1, 6), true, false);
    assertThat(sum(Metric.CALLS)).isEqualTo(6);
    table.update("job", calls(1, 1, 2), true, true);
    assertThat(sum(Metric.CALLS)).isEqualTo(2);
  }

  @Test
  void foldsAJobThatHasEndedToMakeRoomForOneThatRuns() {
    table.update("old", calls(100, 2, 1), false, false);
    table.update("new", calls(10, 2, 7), true, false);

    assertThat(table.view().values())
        .containsEntry(new Series(Metric.CALLS, List.of("new", "n9", "mpi", "call1")), 7.0);
    assertThat(sum(Metric.CALLS)).isEqualTo(200 + 20 * 7);
  }

  private static List<Sample> calls(int hosts, int names, double count) {
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < hosts * names; i++) {
      samples.add(Metric.CALLS.of(count, "n" + i / names, "mpi", "call" + i % names));
      samples.add(Metric.CALLS_IN_PROGRESS.of(1, "n" + i / names, "mpi", "call" + i % names));
    }
    return samples;
  }

  private double sum(Metric metric) {
    return table.view().values().entrySet().stream()
        .filter(series -> series.getKey().metric() == metric)
        .mapToDouble(Map.Entry::getValue)
        .sum();
  }
}
