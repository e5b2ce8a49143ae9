package weft.advise;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import weft.ShellWord;
import weft.hosts.HostList;
import weft.scenario.Job;
import weft.scenario.Outcome;
import weft.scenario.Placement;
import weft.scenario.Scenario;

/** Gives each job hosts that lie together, with MPI jobs far from the servers. */
record JobPlacement(Pool pool) implements Remedy {
  @Override
  public Kind kind() {
    return Kind.JOB_PLACEMENT;
  }

  @Override
  public Optional<String> obstacle(Scenario scenario) {
    if (movable(scenario).isEmpty()) {
      return Optional.of("every job names its hosts; give a job nodes instead to let it move");
    }
    if (scenario.fabric().hostsByLeaf().size() == 1) {
      return Optional.of("all hosts are on one leaf");
    }
    int spare = spare(scenario, freeLeaves(Plan.unchanged(scenario), false));
    return spare < 0
        ? Optional.of("the hosts that jobs may use are " + -spare + " too few")
        : Optional.empty();
  }

  @Override
  public List<UnaryOperator<Plan>> variants(Scenario scenario, List<Outcome> before) {
    return List.of(
        plan -> place(plan, false, false),
        plan -> place(plan, true, false),
        plan -> place(plan, true, true));
  }

  private Plan place(Plan plan, boolean wholeLeaves, boolean backwards) {
    Scenario scenario = Pool.withServersFixed(plan.scenario());
    List<List<String>> leaves = freeLeaves(plan, backwards);
    int spare = spare(scenario, leaves);
    Map<Job, Placement> placements = new HashMap<>();
    List<String> steps = new ArrayList<>();
    for (Job job : movable(scenario)) {
      Map<String, String> places = new HashMap<>();
      int left = 0;
      while (places.size() < job.nodes()) {
        String place = leaves.get(0).remove(0);
        places.put(plan.movedIn().getOrDefault(place, place), place);
        left = leaves.get(0).size();
        leaves.removeIf(List::isEmpty);
      }
      if (wholeLeaves && left > 0 && left <= spare) {
        spare -= leaves.remove(0).size();
      }
      // Ranks are dealt in the order of the printed list, as Slurm deals them.
      String list = HostList.compress(places.keySet());
      placements.put(
          job, new Placement.Hosts(HostList.expand(list).stream().map(places::get).toList()));
      steps.add("run %s with --nodelist=%s".formatted(job.name(), ShellWord.quoted(list)));
    }
    if (!scenario.servers().equals(plan.scenario().servers()) && scenario.servers().count() > 0) {
      steps.add("the servers stay on " + HostList.compress(Pool.serverHosts(scenario)));
    }
    return plan.then(
        kind(),
        scenario.withJobs(job -> job.withPlacement(placements.getOrDefault(job, job.placement()))),
        steps);
  }

  /** Leaves that hold servers come last, and so go to I/O jobs or stay empty. */
  private List<List<String>> freeLeaves(Plan plan, boolean backwards) {
    Scenario scenario = plan.scenario();
    Set<String> servers = Set.copyOf(Pool.serverHosts(scenario));
    Set<String> taken = new HashSet<>(servers);
    for (Job job : scenario.jobs()) {
      if (job.placement() instanceof Placement.Hosts named) {
        named.names().forEach(name -> taken.add(scenario.fabric().terminal(name).host()));
      }
    }
    List<List<String>> leaves = new ArrayList<>();
    scenario.fabric().hostsByLeaf().forEach(leaf -> leaves.add(new ArrayList<>(leaf)));
    if (backwards) {
      Collections.reverse(leaves);
    }
    leaves.sort(Comparator.comparing(leaf -> !Collections.disjoint(servers, leaf)));
    for (List<String> leaf : leaves) {
      leaf.removeIf(at -> taken.contains(at) || !pool.has(plan.movedIn().getOrDefault(at, at)));
    }
    leaves.removeIf(List::isEmpty);
    return leaves;
  }

  private static int spare(Scenario scenario, List<List<String>> leaves) {
    return leaves.stream().mapToInt(List::size).sum()
        - movable(scenario).stream().mapToInt(Job::nodes).sum();
  }

  /** MPI jobs come first. */
  private static List<Job> movable(Scenario scenario) {
    return scenario.jobs().stream()
        .filter(job -> job.placement() instanceof Placement.Rule)
        .sorted(Comparator.comparing(job -> job.pattern().isIo()))
        .toList();
  }
}
