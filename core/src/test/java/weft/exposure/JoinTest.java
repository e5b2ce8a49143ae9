package weft.exposure;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.FatTree;
import weft.run.Dataset;
import weft.run.RunWriter;
import weft.table.JobNodeRow;
import weft.table.JobRow;

class JoinTest {
  @TempDir Path folder;

  private record Event(long time, String node, Integer port) {}

  @ParameterizedTest
  @CsvSource({"1, radix=4", "2, 'radix=8,levels=2'", "3, 'radix=8,pods=3,taper=3'"})
  void agreesWithTestingEveryPairOfEventAndJob(long seed, String shape) {
    Fabric fabric = FatTree.parse("fat-tree:" + shape);
    Random random = new Random(seed);
    Rows rows = new Rows().on(fabric);
    List<Event> events = new ArrayList<>();
    for (int i = 0; i < 1500; i++) {
      Channel at = fabric.channels().get(random.nextInt(fabric.channels().size()));
      String node = random.nextInt(30) == 0 ? null : fabric.nodes().get(at.node()).name();
      Integer port = node == null || random.nextInt(5) == 0 ? null : at.port();
      Event event = new Event(random.nextInt(200), node, port);
      events.add(event);
      rows.event(event.time, node, port).event(event.time, node, port, "link-up", null);
    }
    Map<String, List<String>> hosts = new HashMap<>();
    for (int job = 0; job < 80; job++) {
      List<String> all = new ArrayList<>(fabric.hosts());
      Collections.rotate(all, random.nextInt(all.size()));
      Collections.shuffle(all.subList(random.nextInt(8), all.size()), random);
      hosts.put("j" + job, all.subList(0, random.nextInt(10)));
      int start = random.nextInt(200);
      rows.job("j" + job, "app", start, start + random.nextInt(60), hosts.get("j" + job));
    }

    try (Dataset data = rows.open(folder)) {
      Exposure exposure = Exposure.of(data, Exposure.CONGESTION);
      List<Tally> before =
          Exposure.before(data, exposure.layout(), Exposure.CONGESTION, 20 * Rows.SECOND);

      assertThat(exposure.jobs()).hasSize(80);
      for (int index = 0; index < 80; index++) {
        Job job = exposure.jobs().get(index);
        Set<String> used = used(fabric, hosts.get(job.id()));
        assertThat(exposure.met(index).events())
            .isEqualTo(count(events, used, job.startNs(), job.endNs()));
        assertThat(before.get(index).events())
            .isEqualTo(count(events, used, job.startNs() - 20 * Rows.SECOND, job.startNs()));
      }
    }
  }

  @Test
  void tellsHostsFromRoutesAndFromEventsWithNoPlace() {
    Exposure exposure =
        new Rows()
            .on(FatTree.parse("fat-tree:radix=4,levels=2"))
            .job("wide", "a", 0, 100, List.of("node00", "NODE02.example.org"))
            .job("alone", "a", 1, 100, List.of("node01"))
            .event(5, "leaf00", 1)
            .event(5, "node02", null)
            .event(6, "leaf00", 3)
            .event(7, null, null)
            .event(8, "elsewhere", 1)
            .join(folder);

    assertThat(exposure.met(0)).isEqualTo(new Tally(2, 1, 1, 3, 1));
    assertThat(exposure.met(1)).isEqualTo(new Tally(0, 0, 1, 0, 1));
    assertThat(exposure.census()).isEqualTo(new Exposure.Census(5, 1, 1));
    assertThat(exposure.layout().spread(0)).isEqualTo(2);
  }

  @Test
  void placesEventsByCrayAndHpeNames() {
    Exposure exposure =
        new Rows()
            .job("cray", "a", 0, 99, List.of("c0-0c0s1n2", "c1-0c0s1n2"))
            .job("neighbour", "a", 1, 99, List.of("c0-0c0s1n0"))
            .job("hpe", "a", 2, 99, List.of("x4207c7s5b0n0"))
            .event(10, "c0-0c0s1g1l07", null)
            .event(10, "c0-0c0s1a0l12", null)
            .event(10, "c0-0c0s11a0", null)
            .event(10, "c0-0c0s1n0", null)
            .event(10, "x4207c7r3b0", 4)
            .event(10, "x4207c6r3b0", 4)
            .event(10, "x4207c7s5b0n0h1", null)
            .join(folder);

    assertThat(exposure.met(0)).isEqualTo(new Tally(0, 2, 0, 2, 0));
    assertThat(exposure.met(1)).isEqualTo(new Tally(1, 1, 0, 2, 0));
    assertThat(exposure.met(2)).isEqualTo(new Tally(1, 1, 0, 2, 0));
    assertThat(exposure.layout().spread(0)).isEqualTo(2);
  }

  @Test
  void followsAPortToItsPeerWithoutAFabric() {
    Exposure exposure =
        new Rows()
            .job("1", "a", 0, 1000, List.of("n1"))
            .event(10, "switch", 4, "congestion", "n1 HCA-1")
            .event(20, "switch", 4)
            .event(310, "switch", 4)
            .event(30, "switch", 5)
            .join(folder);

    assertThat(exposure.met(0)).isEqualTo(new Tally(3, 0, 0, 2, 0));
  }

  @Test
  void letsAnUnfinishedJobRunToTheLastRecordAndLeavesOutQueuedOnes() {
    Exposure exposure =
        new Rows()
            .add(new JobRow("running", null, null, null, 0L, null, "RUNNING", null))
            .add(new JobNodeRow("running", "n1"))
            .add(new JobRow("queued", null, null, 0L, null, null, "PENDING", 4))
            .event(500, "n1", null)
            .join(folder);

    assertThat(exposure.jobs()).extracting(Job::id).containsExactly("running");
    assertThat(exposure.met(0).events()).isEqualTo(1);
  }

  @Test
  void keepsApartTheHostsOfTwoJobsWithOneId() {
    Rows first = new Rows().job("7", "a", 0, 100, List.of("n1", "n2")).event(10, "n3", null);
    Rows second =
        new Rows()
            .job("7", "b", 9000, 9100, List.of("n3"))
            .event(9010, "n1", null)
            .event(9020, "n3", null);
    Path run = folder.resolve("reused.weft");
    try (RunWriter writer = RunWriter.create(run, List.of(), Map.of(), false)) {
      writer.addSource("first", List.of(), "", first::addTo);
      writer.addSource("second", List.of(), "", second::addTo);
      writer.commit();
    }
    try (Dataset data = Dataset.open(run)) {
      Exposure exposure = Exposure.of(data, Exposure.CONGESTION);

      assertThat(exposure.jobs()).extracting(Job::nodes).containsExactly(2, 1);
      assertThat(exposure.met(0).events()).isZero();
      assertThat(exposure.met(1).events()).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @CsvSource({"150, 1", "900, 0.99"})
  void findsTheCablesOfAScatteredJobAndNearlyAllOfAHugeOne(int hosts, double leastShare) {
    Fabric fabric = FatTree.parse("fat-tree:radix=24");
    int[] terminals = new Random(1).ints(0, 3456).distinct().limit(hosts).sorted().toArray();
    BitSet used = new BitSet();
    for (int from : terminals) {
      for (int to : terminals) {
        int[] path = fabric.path(from, to);
        for (int hop = 1; hop < path.length - 1; hop++) {
          used.set(path[hop] / 2);
        }
      }
    }
    BitSet found = new BitSet();

    new Routes(fabric).forEachChannel(IntArrayList.wrap(terminals), id -> found.set(id / 2));

    assertThat(found.stream().allMatch(used::get)).isTrue();
    assertThat((double) found.cardinality() / used.cardinality())
        .isGreaterThanOrEqualTo(leastShare);
  }

  /** Both ends of each channel of every path, as "node" and as "node/port". */
  private static Set<String> used(Fabric fabric, List<String> hosts) {
    Set<String> used = new HashSet<>();
    for (String from : hosts) {
      for (String to : hosts) {
        for (int id : fabric.path(fabric.terminal(from).id(), fabric.terminal(to).id())) {
          for (Channel end : List.of(fabric.channels().get(id), fabric.channels().get(id ^ 1))) {
            String node = fabric.nodes().get(end.node()).name();
            used.addAll(List.of(node + "/null", node + "/" + end.port()));
          }
        }
      }
    }
    return used;
  }

  private static long count(List<Event> events, Set<String> used, long fromNs, long toNs) {
    return events.stream()
        .filter(event -> event.time * Rows.SECOND >= fromNs && event.time * Rows.SECOND < toNs)
        .filter(event -> event.node == null || used.contains(event.node + "/" + event.port))
        .count();
  }
}
