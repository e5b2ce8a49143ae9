package weft.advise;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.scenario.Job;
import weft.scenario.Outcome;
import weft.scenario.Scenario;
import weft.sim.Settings;

/** Gives I/O a virtual lane, and so buffers, of its own. */
final class SeparateLane implements Remedy {

  private static final int SERVICE_LEVELS = 16;

  @Override
  public Kind kind() {
    return Kind.LANE;
  }

  @Override
  public Optional<String> obstacle(Scenario scenario) {
    if (Collections.disjoint(lanes(scenario, true), lanes(scenario, false))) {
      return Optional.of("I/O has a lane of its own already");
    }
    return freeLane(scenario) >= Math.min(Settings.MOST_LANES, scenario.settings().bufferPackets())
        ? Optional.of("the links have no room for another lane")
        : Optional.empty();
  }

  @Override
  public List<UnaryOperator<Plan>> variants(Scenario scenario, List<Outcome> before) {
    return List.of(this::separate);
  }

  private Plan separate(Plan plan) {
    Scenario scenario = plan.scenario();
    int lane = freeLane(scenario);
    int lanes = Math.max(lane + 1, scenario.settings().lanes());
    String map =
        IntStream.range(0, SERVICE_LEVELS)
            .mapToObj(level -> String.valueOf(level < lanes ? level : 0))
            .collect(Collectors.joining(","));
    String weights =
        IntStream.range(0, lanes).mapToObj(each -> each + ":64").collect(Collectors.joining(","));
    return plan.then(
        kind(),
        scenario
            .withSettings(scenario.settings().withLanes(lanes))
            .withJobs(job -> job.pattern().isIo() ? job.withLane(lane) : job),
        List.of(
            "put I/O on lane " + lane,
            ("in opensm.conf (untested): qos TRUE, qos_max_vls %s, qos_high_limit 0,"
                    + " qos_vlarb_high 0:0, qos_vlarb_low %s, qos_sl2vl %s")
                .formatted(lanes, weights, map),
            // RDMA CM's TCP port space, 0x0106, and o2iblnd's default port, 987.
            "under qos-ulps in qos-policy.conf, for LNet with ko2iblnd service=987 (untested):"
                + (" any, service-id 0x00000000010603DB : " + lane),
            "keep MPI off that service level (untested): mpirun -x UCX_IB_SL="
                + Collections.min(lanes(scenario, false))));
  }

  private static int freeLane(Scenario scenario) {
    Set<Integer> used = lanes(scenario, false);
    return IntStream.iterate(0, n -> n + 1)
        .filter(n -> !used.contains(n))
        .findFirst()
        .orElseThrow();
  }

  private static Set<Integer> lanes(Scenario scenario, boolean io) {
    return scenario.jobs().stream()
        .filter(job -> job.pattern().isIo() == io)
        .map(Job::lane)
        .collect(Collectors.toSet());
  }
}
