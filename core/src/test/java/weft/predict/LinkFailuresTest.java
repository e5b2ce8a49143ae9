package weft.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.faults.Logs;
import weft.learn.Examples;
import weft.learn.Feature;
import weft.learn.ModelFile;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.EventRow;

/** On synthetic events. */
class LinkFailuresTest {
  private static final int DAY_S = 86_400;
  private static final int PORTS = 12;

  @TempDir Path folder;
  private int runs;

  @Test
  void countsADaysEventsUpToMidnightAndTakesTheLabelFromTheNextDay() {
    Examples examples =
        question(
                List.of(
                    Logs.rise(10, "a", 1, "link-error", 5, false),
                    Logs.line(2 * DAY_S - 0.001, "a", 1, "link-error"),
                    Logs.line(2 * DAY_S, "b", null, "link-down"),
                    Logs.line(3 * DAY_S, "host", null, "node-down"),
                    Logs.line(4 * DAY_S, "b", null, "link-down")))
            .examples();

    // The rows are a:1 on days 0 and 1, then a:1 and b on days 2 and 3.
    assertThat(examples.labels().stream()).containsExactly(0, 5);
    assertThat(values(examples, examples.size()))
        .containsEntry("link_error_1d", "5 1 0 0 0 0")
        .containsEntry("link_error_7d", "5 6 6 0 6 0")
        .containsEntry("failing_days_7d", "1 2 2 1 2 1")
        .containsEntry("days_since_failure", "0 0 1 0 2 1")
        .containsEntry("failures_on_other_nodes_1d", "0 0 1 0 0 0");
  }

  @Test
  void laterEventsChangeNoFeatureOfAnEarlierDay() {
    List<EventRow> events = warnedFailures(1, 0, 40);
    List<EventRow> changed = new ArrayList<>(events);
    changed.removeIf(event -> event.timeNs() >= 20 * DAY_S * Logs.SECOND);
    changed.addAll(warnedFailures(2, 20, 60));
    changed.add(Logs.rise(20 * DAY_S, "leaf0", 0, "link-down", 99, false));
    changed.add(Logs.line(20 * DAY_S, "a new switch", 1, "lane-degrade"));

    Examples before = question(events).examples();
    Examples after = question(changed).examples();

    assertThat(values(after, 20 * PORTS)).containsAllEntriesOf(values(before, 20 * PORTS));
    assertThat(values(after, 21 * PORTS).get("link_down_1d"))
        .isNotEqualTo(values(before, 21 * PORTS).get("link_down_1d"));
  }

  @Test
  void learnsThePlantedWarningAndRanksFirstALinkThatGaveItInTheLast24Hours() {
    Question question = question(warnedFailures(1, 0, 100));
    Study study = Study.of(question);
    ModelFile model = question.train();

    assertThat(study.evaluation().beatsBaselines()).isTrue();
    assertThat(study.evaluation().features().get(0).feature()).isEqualTo("link_recovery_1d");
    List<EventRow> elsewhere =
        List.of(
            Logs.line(0, "x", 1, "link-recovery"),
            Logs.line(5.5 * DAY_S, "y", 7, "link-recovery"),
            Logs.line(6.1 * DAY_S, "z", null, "link-up"));
    try (Dataset data = open(elsewhere)) {
      List<Risk> risks = LinkFailures.risks(model, data);
      assertThat(risks).map(Risk::id).startsWith("y:7").containsOnly("x:1", "y:7", "z");
      assertThat(risks.get(0).reasons().get(0).toString()).startsWith("link_recovery_1d=1 (+");
    }
  }

  @Test
  void refusesALogThatIsTooShortOrHasNoFailures() {
    assertThatThrownBy(() -> question(List.of(Logs.line(0, "a", 1, "link-down"))))
        .hasMessageContaining("span 1 day");
    assertThatThrownBy(() -> question(List.of(Logs.line(0, "a", 1, "link-up"))))
        .hasMessageContaining("has no link-down");
  }

  /** A port retrains on one day in ten, and nine times in ten goes down the day after. */
  private static List<EventRow> warnedFailures(long seed, int firstDay, int endDay) {
    Random random = new Random(seed);
    List<EventRow> events = new ArrayList<>();
    for (int port = 0; port < PORTS; port++) {
      String node = "leaf" + port / 4;
      events.add(Logs.line(firstDay * DAY_S, node, port, "link-up"));
      for (int day = firstDay; day < endDay; day++) {
        if (random.nextInt(10) == 0) {
          events.add(Logs.line((day + random.nextDouble()) * DAY_S, node, port, "link-recovery"));
          if (random.nextInt(10) > 0) {
            events.add(Logs.line((day + 1.5) * DAY_S, node, port, "link-down"));
          }
        }
      }
    }
    return events;
  }

  private static Map<String, String> values(Examples examples, int rows) {
    Function<Feature, String> text =
        feature ->
            IntStream.range(0, rows).mapToObj(feature::text).collect(Collectors.joining(" "));
    return examples.features().stream().collect(Collectors.toMap(Feature::name, text));
  }

  private Question question(List<EventRow> events) {
    try (Dataset data = open(events)) {
      return LinkFailures.question(data, LinkFailures.FAILURES);
    }
  }

  private Dataset open(List<EventRow> events) {
    return TestRuns.open(folder.resolve("log" + runs++), events);
  }
}
