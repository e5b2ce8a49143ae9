package weft.sweep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;

/** The jobs of a sweep, and their order. */
public final class Plan {
  private final Grid grid;
  private final int repeat;
  private final Template command;

  private Plan(Grid grid, int repeat, Template command) {
    this.grid = grid;
    this.repeat = repeat;
    this.command = command;
  }

  /**
   * Checks that the parts fit together.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Plan of(Grid grid, int repeat, List<String> command) {
    if (repeat < 1 || (long) repeat * grid.points().size() > Grid.MOST_JOBS) {
      throw new IllegalArgumentException(
          "--repeat must be 1 or more, and make at most " + Grid.MOST_JOBS + " jobs");
    }
    Template template = new Template(List.copyOf(command));
    template.check(grid.values().keySet());
    return new Plan(grid, repeat, template);
  }

  /**
   * Round by round, so that a slow spell of the machine does not take all repetitions of one point.
   * The first round is in the given order, and the others are shuffled, so that a drift does not
   * look like growth.
   */
  List<Trial> trials() {
    List<Trial> trials = new ArrayList<>();
    List<Point> points = new ArrayList<>(grid.points());
    Random random = new Random(1);
    for (int round = 1; round <= repeat; round++) {
      for (Point point : points) {
        trials.add(new Trial(point, round));
      }
      Collections.shuffle(points, random);
    }
    return trials;
  }

  Template command() {
    return command;
  }

  List<String> parameterNames() {
    return List.copyOf(new TreeSet<>(grid.values().keySet()));
  }
}
