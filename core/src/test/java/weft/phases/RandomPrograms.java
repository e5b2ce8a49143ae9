package weft.phases;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws programs of one to four different phases, which some of them repeat. */
final class RandomPrograms {
  private static final int[][] GRIDS = {
    {4}, {5}, {6}, {7}, {4, 2}, {3, 3}, {4, 3}, {4, 4}, {4, 2, 2}, {5, 4}, {3, 3, 3}, {8, 4},
    {4, 4, 4}
  };

  /** One round of a phase is these steps, each taken {@code burst} times in a row. */
  private record Plan(String pattern, String shape, List<IntUnaryOperator> steps) {}

  private record Loop(
      Plan plan, int rounds, int burst, long bytes, int tag, long computeNs, boolean reduces) {}

  private final Random random;
  private final int[] grid;
  private final int ranks;

  private RandomPrograms(long seed) {
    random = new Random(new Random(seed).nextLong());
    grid = GRIDS[random.nextInt(GRIDS.length)];
    ranks = IntStream.of(grid).reduce(1, (a, b) -> a * b);
  }

  static SyntheticProgram draw(long seed) {
    return new RandomPrograms(seed).play(seed);
  }

  private SyntheticProgram play(long seed) {
    int perAdapter = ranks >= 16 && ranks % 2 == 0 && random.nextInt(4) == 0 ? 2 : 1;
    SyntheticProgram program = new SyntheticProgram(ranks, perAdapter, seed);
    List<Loop> loops = loops();
    int cycles = loops.size() > 1 && random.nextInt(3) == 0 ? 2 + random.nextInt(4) : 1;
    boolean barriers = random.nextBoolean();
    long pauseNs = random.nextInt(4) == 0 ? 5_000_000 : 0;
    for (int i = 0; i < cycles * loops.size(); i++) {
      if (barriers) {
        program.barrier();
      }
      program.compute(pauseNs);
      play(loops.get(i % loops.size()), program);
    }
    return program;
  }

  private static void play(Loop loop, SyntheticProgram program) {
    for (int round = 0; round < loop.rounds(); round++) {
      program.compute(loop.computeNs());
      for (IntUnaryOperator step : loop.plan().steps()) {
        for (int i = 0; i < loop.burst(); i++) {
          program.step(step, loop.bytes(), loop.tag() < 0 ? round : loop.tag());
        }
      }
      if (loop.reduces()) {
        program.allreduce();
      }
    }
    program.endPhase(loop.plan().pattern(), loop.plan().shape());
  }

  /** A third of the programs have one size throughout, and two thirds no tag to go by. */
  private List<Loop> loops() {
    List<Plan> plans = plans();
    Collections.shuffle(plans, random);
    boolean oneSize = random.nextInt(3) == 0;
    int tagging = random.nextInt(3);
    List<Loop> loops = new ArrayList<>();
    for (Plan plan : plans.subList(0, 1 + random.nextInt(4))) {
      int rounds = (int) (5 * Math.pow(plan.steps().size() > 8 ? 4 : 30, random.nextDouble()));
      boolean sweeps = plan.pattern().equals("all-to-all") && random.nextInt(3) == 0;
      loops.add(
          new Loop(
              plan,
              sweeps ? 1 : rounds,
              sweeps ? rounds : 1,
              oneSize ? 4096 : (long) (64 * Math.pow(4096, random.nextDouble())),
              tagging == 0 ? 100 + loops.size() : tagging - 2,
              random.nextBoolean() ? 0 : (long) Math.pow(1e6, random.nextDouble()),
              random.nextInt(4) == 0));
    }
    return loops;
  }

  private List<Plan> plans() {
    int root = random.nextBoolean() ? 0 : random.nextInt(ranks);
    List<Plan> plans = new ArrayList<>();
    plans.add(new Plan("ring", "shift 1", List.of(rank -> (rank + 1) % ranks)));
    plans.add(
        new Plan("all-to-all", ranks + " ranks", steps(1, ranks, by -> r -> (r + by) % ranks)));
    plans.add(new Plan("all-to-one", "root " + root, List.of(rank -> root)));
    plans.add(
        new Plan("one-to-all", "root " + root, steps(0, ranks, to -> r -> r == root ? to : -1)));
    if (ranks % 2 == 0) {
      plans.add(new Plan("pairs", ranks / 2 + " pairs", List.of(rank -> ranks - 1 - rank)));
    }
    if (Integer.bitCount(ranks) == 1) {
      int stages = Integer.numberOfTrailingZeros(ranks);
      plans.add(new Plan("butterfly", stages + " stages", steps(0, stages, s -> r -> r ^ 1 << s)));
    }
    if (grid.length > 1) {
      plans.add(stencil());
    }
    if (ranks >= 12) {
      int[] peers = random.ints(3L * ranks, 0, ranks).toArray();
      plans.add(new Plan("irregular", "", steps(0, 3, k -> rank -> peers[3 * rank + k])));
    }
    return plans;
  }

  private Plan stencil() {
    boolean periodic = random.nextBoolean();
    // With diagonals, a small periodic grid is an all-to-all or has a twin of another shape.
    boolean diagonals = grid[grid.length - 1] > 3 && random.nextBoolean();
    String shape = IntStream.of(grid).mapToObj(String::valueOf).collect(Collectors.joining("x"));
    return new Plan("stencil", shape, Halo.of(shape, periodic, diagonals).steps());
  }

  private static List<IntUnaryOperator> steps(
      int from, int to, IntFunction<IntUnaryOperator> step) {
    return IntStream.range(from, to).mapToObj(step).toList();
  }
}
