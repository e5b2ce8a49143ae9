package weft.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.fabric.Fabric;
import weft.fabric.FatTree;
import weft.scenario.Pattern;
import weft.table.EventType;
import weft.topology.OpenFabric;

class CampaignTest {
  private static final Plan PLAN = Plan.usual(FatTree.parse(Plan.FABRIC)).with(1, 3);

  @TempDir Path folder;

  @Test
  void noHostRunsTwoJobsAtOnceAndNoServerRunsAny() {
    List<Account> started =
        Campaign.run(PLAN).jobs().stream()
            .filter(job -> job.startS() != null)
            .sorted(Comparator.comparing(job -> requireNonNull(job.startS())))
            .toList();
    Map<String, Long> busyUntil = new HashMap<>();

    assertThat(started).hasSizeGreaterThan(200);
    for (Account job : started) {
      assertThat(job.hosts()).hasSize(job.job().nodes()).noneMatch(PLAN.serverHosts()::contains);
      assertThat(job.startS()).isGreaterThanOrEqualTo(job.job().submitS());
      for (String host : job.hosts()) {
        assertThat(job.startS()).isGreaterThanOrEqualTo(busyUntil.getOrDefault(host, 0L));
        busyUntil.put(host, requireNonNullElse(job.endS(), Long.MAX_VALUE));
      }
    }
  }

  @Test
  void congestionFollowsFromTrafficAndLengthensTheJob() {
    Machine quiet = new Machine(PLAN, List.of(incast(0.3)));
    Machine loud = new Machine(PLAN, List.of(incast(1)));

    assertThat(quiet.events()).isEmpty();
    assertThat(runTimeS(quiet)).isBetween(10_000L, 10_001L);
    // Three senders at the link's rate: the half of the time that communicates takes three times.
    assertThat(runTimeS(loud)).isBetween(20_000L, 20_001L);
    assertThat(loud.events())
        .filteredOn(event -> event.type() == EventType.CONGESTION)
        .isNotEmpty()
        .allMatch(e -> PLAN.fabric().describe(e.channel().id()).equals("leaf00[1] -> node000[1]"));
  }

  @Test
  void theSeedChoosesTheAggressorsName() {
    assertThat(
            IntStream.range(0, 40)
                .mapToObj(seed -> new Workload(PLAN.with(seed, 1)).aggressor().name())
                .distinct())
        .hasSizeGreaterThan(10);
  }

  @Test
  void aSeedGivesTheSameFiles() {
    SiteFiles.write(PLAN, folder.resolve("a"), false);
    SiteFiles.write(PLAN, folder.resolve("b"), false);

    for (String name : List.of("jobs.sacct", "events.csv", SiteFiles.TRUTH)) {
      assertThat(folder.resolve("a/" + name)).hasSameBinaryContentAs(folder.resolve("b/" + name));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"fat-tree:radix=8,pods=3,rate=400Gb/s", "fat-tree:radix=20,levels=1"})
  void theFabricReadsBackWithItsRoutes(String spec) {
    Fabric fabric = FatTree.parse(spec);
    SiteFiles.write(Plan.usual(fabric).with(1, 1), folder, false);

    OpenFabric read =
        OpenFabric.of(List.of(folder + "/fabric.ibnetdiscover", folder + "/fabric.fts"));

    assertThat(read.warnings()).isEmpty();
    assertThat(routes(read.fabric())).isEqualTo(routes(fabric));
  }

  @Test
  void replacesOnlyACampaignAndOnlyByForce() throws IOException {
    Path site = folder.resolve("site");
    SiteFiles.write(PLAN.with(1, 1), site, false);
    Files.writeString(folder.resolve("jobs.sacct"), "real");

    assertThatThrownBy(() -> SiteFiles.write(PLAN, site, false)).hasMessageContaining("--force");
    assertThatThrownBy(() -> SiteFiles.write(PLAN, folder, true))
        .hasMessageContaining("no campaign");
    SiteFiles.write(PLAN.with(7, 1), site, true);
    assertThat(site.resolve(SiteFiles.TRUTH)).content().contains("seed = 7");
    assertThat(folder.resolve("jobs.sacct")).hasContent("real");
  }

  private static Submission incast(double intensity) {
    App app = new App("oak", Pattern.INCAST, 8, 10_000, intensity, 0.5);
    return new Submission(1, "ada", app, 8, PLAN.startS(), 10_000, 50_000, intensity, "COMPLETED");
  }

  private static long runTimeS(Machine machine) {
    Account job = machine.accounts().get(0);
    return requireNonNull(job.endS()) - requireNonNull(job.startS());
  }

  private static List<String> routes(Fabric fabric) {
    int hosts = fabric.hosts().size();
    return IntStream.range(0, hosts * hosts)
        .flatMap(pair -> IntStream.of(fabric.path(pair / hosts, pair % hosts)))
        .mapToObj(c -> fabric.describe(c) + fabric.channels().get(c).bitsPerSecond())
        .map(hop -> hop.replace(" mlx5_0", ""))
        .toList();
  }
}
