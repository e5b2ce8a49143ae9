package weft.trial;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ObjIntConsumer;
import weft.fabric.Terminal;
import weft.sim.Controls;
import weft.sim.Settings;
import weft.sim.Simulation;

/** One execution of a plan: the job, its neighbours and the machine. Plants change it first. */
final class World {
  static final int PACKET_BYTES = 32_768;

  final Plan plan;
  final Machine machine;
  final long noiseSeed;
  final Simulation simulation;
  final Controls controls;
  final Storage storage;
  final Tallies tallies = new Tallies();

  /** The job's ranks come first. */
  final List<Actor> actors = new ArrayList<>();

  final List<Request> sends = new ArrayList<>();
  final List<Actor> ranks = new ArrayList<>();

  /** What computing and what the whole of an undisturbed step take, without I/O. */
  final double computeNs;

  final double stepNs;

  /** Further phases of each rank's steps, which are given the step's number. */
  final List<ObjIntConsumer<Actor>> phases = new ArrayList<>();

  final Set<Integer> ranksAtFault = new TreeSet<>();
  final Set<String> hostsAtFault = new TreeSet<>();
  int running;

  World(Plan plan, Machine machine, double computeNs, double stepNs, long noiseSeed) {
    this.plan = plan;
    this.machine = machine;
    this.computeNs = computeNs;
    this.stepNs = stepNs;
    this.noiseSeed = noiseSeed;
    // A widened tree stands for one without contention, which static routes would not give.
    boolean adaptive = plan.adaptive || machine.uplinks.size() > plan.uplinks * plan.leaves;
    Settings settings = new Settings(PACKET_BYTES, 64, 4, 1, 110, 900, 20e9, adaptive, noiseSeed);
    simulation = new Simulation(machine.fabric, settings, List.of());
    controls = simulation.controls();
    storage = new Storage(this);
    for (int rank = 0; rank < plan.ranks; rank++) {
      List<Terminal> own = machine.fabric.terminalsOf(machine.hosts.get(rank / plan.perHost));
      ranks.add(new Actor(this, 0, rank, own.get(rank % plan.perHost % own.size())));
    }
  }

  long nowNs() {
    return simulation.nowNs();
  }

  /** Counts round the job's ends. */
  Actor rank(int rank) {
    return ranks.get(Math.floorMod(rank, ranks.size()));
  }

  List<Actor> ranksOn(String host) {
    return ranks.stream().filter(rank -> rank.terminal.host().equals(host)).toList();
  }

  void blame(Actor actor) {
    ranksAtFault.add(actor.rank);
    hostsAtFault.add(actor.terminal.host());
  }

  boolean isOver() {
    return ranks.get(0).endNs >= 0;
  }

  double seconds() {
    return ranks.stream().mapToLong(rank -> rank.endNs).max().orElseThrow() / 1e9;
  }

  /** The mean time for which a rank was without its CPU. */
  double stolenSeconds() {
    return ranks.stream().mapToLong(rank -> rank.core.stolenNs(rank.endNs)).average().orElseThrow()
        / 1e9;
  }

  /** How much longer the slowest rank computes than the mean one, summed between collectives. */
  double waitSeconds() {
    double sumNs = 0;
    for (int stretch = 0; stretch < ranks.get(0).computedNs.size(); stretch++) {
      int index = stretch;
      LongSummaryStatistics times =
          ranks.stream().mapToLong(rank -> rank.computedNs.getLong(index)).summaryStatistics();
      sumNs += (double) times.getMax() - times.getAverage();
    }
    return sumNs / 1e9;
  }
}
