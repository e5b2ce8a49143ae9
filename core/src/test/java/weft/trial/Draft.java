package weft.trial;

/** A plan with its computing time set, which can be run with and without its plant. */
final class Draft {
  /** The most of its time that a program may lose by itself, to each of its own flaws. */
  private static final double TOLERATED = 0.05;

  private static final int PROBE_STEPS = 4;
  private static final int SAMPLES = 40;
  private static final long SHORTEST_PERIOD_NS = 1_000_000;

  final Plan plan;

  private final Machine machine;
  private final double exchangeNs;
  private final double computeNs;

  Draft(Plan plan) {
    this.plan = plan;
    machine = new Machine(plan, 1);
    exchangeNs = exchangeNs(machine);
    computeNs = Math.max((double) plan.leastComputeNs, exchangeNs * (1 / plan.exchangeShare - 1));
  }

  /** Whether it would end before its counters were read 20 times. */
  boolean isTooBrief() {
    return (exchangeNs + computeNs) * plan.steps < 20.0 * (double) SHORTEST_PERIOD_NS;
  }

  /** Whether the program would be much faster on a tree with four times the spines. */
  boolean congestsItself() {
    return exchangeNs - exchangeNs(new Machine(plan, 4)) > TOLERATED * (exchangeNs + computeNs);
  }

  static boolean waitsMuch(World unplanted) {
    return unplanted.waitSeconds() > TOLERATED * unplanted.seconds();
  }

  /** Executions with one {@code noise} differ only by the plant. */
  Recording run(double strength, boolean planted, long noise) {
    double stepNs = computeNs + exchangeNs;
    World world = new World(plan, machine, computeNs, stepNs, plan.seed + 1000 * (1 + noise));
    Application.addFiles(world);
    new ProgramPlants(world, strength, planted).add(new Dice(plan.seed + 2));
    if (plan.harmlessNeighbour && plan.cause != Cause.NETWORK_CONGESTION) {
      Neighbours.addHarmless(world);
    }
    if (planted) {
      MachinePlants.plant(world, strength, new Dice(plan.seed + 3));
    }
    long periodNs = Math.max(SHORTEST_PERIOD_NS, (long) (stepNs * plan.steps / SAMPLES));
    Sampler sampler = new Sampler(world, periodNs);
    Application.run(world, plan.steps);
    return new Recording(world, sampler);
  }

  private double exchangeNs(Machine tree) {
    World world = new World(plan, tree, 0, 0, plan.seed);
    Application.run(world, PROBE_STEPS);
    return world.seconds() * 1e9 / PROBE_STEPS;
  }
}
