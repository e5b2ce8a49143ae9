package weft.exposure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.run.Dataset;
import weft.table.JobRow;

class WhoTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void ranksTheAggressorFirstAndClearsItsShadowAndTheJobsOfOneStorm(long seed) {
    Exposure exposure = Site.month(seed, "planted", 2, 0.6).join(folder);
    List<Standing> apps = Who.by(Trait.APP, exposure);

    assertThat(apps).filteredOn(Standing::suspect).containsExactly(apps.get(0));
    assertThat(apps.get(0).name()).isEqualTo("planted");
    assertThat(named(apps, "shadow").verdict()).endsWith("runs beside planted");
    assertThat(named(apps, "unlucky").meets().value()).isGreaterThan(5);
    assertThat(named(apps, "unlucky").verdict()).isNull();
    assertThat(Who.by(Trait.USER, exposure).get(0).name()).isEqualTo("planted-user");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void namesNobodyIfNoJobCausesTheEvents(long seed) {
    List<Standing> apps = Who.by(Trait.APP, Site.month(seed, "planted", 0, 0.6).join(folder));

    assertThat(apps).hasSizeGreaterThan(30).allMatch(app -> app.verdict() == null);
  }

  @Test
  void saysSoIfTwoApplicationsAlwaysRunTogether() {
    List<Standing> apps = Who.by(Trait.APP, Site.month(1, "planted", 2, 1).join(folder));

    assertThat(List.of(named(apps, "planted"), named(apps, "shadow")))
        .satisfiesOnlyOnce(app -> assertThat(app.suspect()).isTrue())
        .satisfiesOnlyOnce(app -> assertThat(app.inseparable()).isTrue());
  }

  @Test
  void expectsPlacedEventsByNodeHoursAndOthersByHours() {
    Rows rows = new Rows();
    for (int turn = 0; turn < 40; turn++) {
      long start = turn * 3600L;
      rows.job("s" + turn, "small", start, start + 3600, List.of("a"));
      rows.job("l" + turn, "large", start, start + 3600, List.of("b", "c", "d"));
      rows.event(start, "a", null).event(start, null, null, "throttle", null);
    }
    List<Standing> sizes = Who.by(Trait.SIZE, rows.join(folder));

    // A quarter of 40 placed events, and all 40 others.
    assertThat(sizes).extracting(Standing::name).containsExactly("1 node", "3-4 nodes");
    assertThat(sizes.get(0).meets().value()).isCloseTo(80.0 / (10 + 40), within(1e-9));
    assertThat(sizes.get(1).meets().value()).isCloseTo(40.0 / (30 + 40), within(1e-9));
    assertThat(sizes.get(0).meetsMore()).isTrue();
    assertThat(sizes.get(0).goesWith()).isNull();
  }

  @Test
  void saysThatJobsWithoutHostsCannotBePlaced() {
    Rows rows = new Rows().event(5, "n1", null);
    for (int job = 0; job < 3; job++) {
      rows.add(new JobRow("j" + job, null, "app", null, 0L, 9 * Rows.SECOND, "COMPLETED", 64));
    }
    Exposure exposure = rows.join(folder);

    assertThat(Limits.of(exposure)).singleElement().asString().contains("no hosts for 3 of 3 jobs");
    assertThat(Who.by(Trait.APP, exposure).get(0).meets()).isNull();
    assertThat(Who.by(Trait.PLACEMENT, exposure)).isEmpty();
  }

  @Test
  void leavesOutTheJobsOfTimesThatTheLogsDoNotCover() {
    Rows rows = new Rows();
    for (int hour = 0; hour < 1000; hour++) {
      rows.job(
          "j" + hour, hour < 500 ? "old" : "new", hour * 3600L, hour * 3600L + 60, List.of("a"));
      if (hour >= 900) {
        rows.event(hour * 3600L, "a", null);
      }
    }
    try (Dataset data = rows.open(folder)) {
      Exposure exposure = Exposure.of(data, Layout.whileLogged(data), Exposure.CONGESTION);

      assertThat(Who.by(Trait.APP, exposure)).extracting(Standing::name).containsExactly("new");
      assertThat(Limits.of(exposure)).singleElement().asString().startsWith("left out 880 jobs");
    }
  }

  private static Standing named(List<Standing> all, String name) {
    return all.stream().filter(standing -> standing.name().equals(name)).findFirst().orElseThrow();
  }
}
