package weft.predict.congestion;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.fabric.Fabric;
import weft.fabric.FabricRows;
import weft.fabric.FatTree;
import weft.learn.Feature;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.EventRow;
import weft.table.JobNodeRow;
import weft.table.JobRow;
import weft.table.Row;

class FeaturesTest {
  /** Four hosts on each of eight leaves. */
  private static final Fabric FABRIC = FatTree.parse("fat-tree:radix=8,levels=2");

  private static final long STEP_NS = 600_000_000_000L;
  private static final long FIRST_NS = 1_740_000_000_000_000_000L;
  private static final int STEPS = 200;
  private static final List<String> TYPES = List.of("congestion", "throttle", "link-error");

  @TempDir Path folder;

  @Test
  void describesAJobByWhatHadHappenedAtItsStart() {
    List<Row> rows = new ArrayList<>();
    rows.add(event(0, "node31", "link-error"));
    addJob(rows, "1", "oak", 0, 6, 0, 1);
    rows.add(event(2, "node00", "throttle"));
    addJob(rows, "2", "elm", 1, 7, 8, 9);
    addJob(rows, "3", "oak", 8, 20, 2, 3);
    addJob(rows, "4", "elm", 9, 20, 1, 31);
    rows.add(event(9, "node01", "throttle"));

    // Of the ended jobs the first met an event, and the second, which weighs 1 to its 0.98, none.
    // So the machine's history is 0.98 / 1.98, and it counts as one more job of each application.
    assertThat(features(rows, true, 9).get("4 at start"))
        .containsAllEntriesOf(
            Map.of(
                "machine_history", "0.4949",
                "app_history", "0.2475",
                "neighbour_history", "0.7475",
                "neighbour_app", "oak",
                "neighbours", "1",
                "spread", "2",
                "usual_hours", "1",
                "congestion_1h", "0",
                "congestion_24h", "1",
                "nearby_errors_24h", "1"));
  }

  /** Times lie on a coarse grid, so that many starts, ends and events fall on the very moment. */
  @ParameterizedTest
  @CsvSource({"1, true, true", "2, true, true", "3, false, true", "4, false, false"})
  void nothingAfterAStartChangesAFeature(int seed, boolean withFabric, boolean withHosts) {
    Random random = new Random(seed);
    int moment = STEPS / 4 + random.nextInt(STEPS / 2);
    List<Row> rows = history(random, 0);
    addJob(rows, "probe", "app0", moment, moment + 5, 3, 4, 20);
    List<Row> changed = new ArrayList<>(history(random, moment + 1));
    for (Row row : rows) {
      if (row instanceof JobRow job && requireNonNull(job.endNs()) > ns(moment)) {
        changed.add(
            endingAt(job, random.nextInt(4) == 0 ? null : ns(moment + 1 + random.nextInt(50))));
      } else if (!(row instanceof EventRow event && event.timeNs() >= ns(moment))) {
        changed.add(row);
      }
    }
    TYPES.forEach(type -> changed.add(event(moment, "node03", type)));
    rows.removeIf(row -> !withHosts && row instanceof JobNodeRow);
    changed.removeIf(row -> !withHosts && row instanceof JobNodeRow);

    Map<String, Map<String, String>> before = features(rows, withFabric, moment);

    assertThat(before).hasSizeGreaterThan(100).isEqualTo(features(changed, withFabric, moment));
    assertThat(before.get("probe at start"))
        .hasSize(withHosts ? 22 : 15)
        .doesNotContainEntry("app_history", "")
        .doesNotContainEntry("congestion_24h", "0");
  }

  /** Of each job that had started by then: at its start, and as if it were queued. */
  private Map<String, Map<String, String>> features(List<Row> rows, boolean withFabric, int until) {
    Path run =
        TestRuns.write(
            folder.resolve(Integer.toHexString(rows.hashCode())),
            sink -> {
              rows.forEach(sink::add);
              if (withFabric) {
                FabricRows.write(FABRIC, sink);
              }
            });
    try (Dataset data = Dataset.open(run)) {
      Site site = Site.of(data, Label.EITHER, Outcomes.Join.PLACE);
      Features features = new Features(site);
      int jobs = site.jobs().size();
      List<Feature> atStart = features.atStart(IntStream.range(0, jobs).toArray());
      List<Feature> inQueue =
          features.inQueue(
              jobs, job -> Request.of(site.jobs().get(job)), job -> site.jobs().get(job).startNs());
      Map<String, Map<String, String>> byJob = new TreeMap<>();
      for (int job = 0; job < jobs && site.jobs().get(job).startNs() <= ns(until); job++) {
        byJob.put(site.jobs().get(job).id() + " at start", values(atStart, job));
        byJob.put(site.jobs().get(job).id() + " queued", values(inQueue, job));
      }
      return byJob;
    }
  }

  private static Map<String, String> values(List<Feature> features, int row) {
    Map<String, String> values = new TreeMap<>();
    features.forEach(feature -> values.put(feature.name(), feature.text(row)));
    return values;
  }

  private static List<Row> history(Random random, int from) {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 2 * STEPS; i++) {
      int start = from + random.nextInt(STEPS);
      int[] hosts = random.ints(1 + random.nextInt(4), 0, 32).distinct().toArray();
      addJob(
          rows,
          from + "_" + i,
          "app" + random.nextInt(4),
          start,
          start + random.nextInt(12),
          hosts);
      String node =
          random.nextBoolean()
              ? FABRIC.hosts().get(random.nextInt(32))
              : "leaf0" + random.nextInt(8);
      rows.add(
          event(
              from + random.nextInt(STEPS),
              random.nextInt(20) == 0 ? null : node,
              TYPES.get(random.nextInt(TYPES.size()))));
    }
    return rows;
  }

  private static void addJob(
      List<Row> rows, String id, String app, int start, int end, int... hosts) {
    rows.add(
        new JobRow(
            id,
            "user" + hosts[0] % 3,
            app,
            ns(start),
            ns(start),
            ns(end),
            "COMPLETED",
            hosts.length));
    IntStream.of(hosts).forEach(host -> rows.add(new JobNodeRow(id, FABRIC.hosts().get(host))));
  }

  private static JobRow endingAt(JobRow job, @Nullable Long endNs) {
    String state = endNs == null ? "RUNNING" : "FAILED";
    return new JobRow(
        job.job(),
        job.userName(),
        job.app(),
        job.submitNs(),
        job.startNs(),
        endNs,
        state,
        job.nodes());
  }

  private static EventRow event(int step, @Nullable String node, String type) {
    return new EventRow(ns(step), node, null, type, null, 1, null, null, null, null, null, false);
  }

  private static long ns(int step) {
    return FIRST_NS + step * STEP_NS;
  }
}
