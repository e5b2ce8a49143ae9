package weft.phases;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Ranks on a grid, numbered as {@code MPI_Cart_create} does: the last dimension runs fastest. */
final class Grid {
  private static final int MAX_DIMENSIONS = 4;
  private static final int PROBES = 6;
  private static final int GRIDS_KEPT = 4;

  /** Which neighbours a rank has besides those across a face. */
  private enum Diagonals {
    NONE(""),
    ALL("diagonals"),
    /** Across the edges of a cube but not its corners, as in a 19-point stencil. */
    EDGES("edge diagonals"),
    RISING("one diagonal"),
    FALLING("one diagonal");

    private final String label;

    Diagonals(String label) {
      this.label = label;
    }

    boolean suits(int dimensions) {
      return switch (this) {
        case NONE -> true;
        case ALL -> dimensions == 2 || dimensions == 3;
        case EDGES -> dimensions == 3;
        case RISING, FALLING -> dimensions == 2;
      };
    }

    /** For a step along {@code axes} axes whose signs add up to {@code sum}. */
    boolean allows(int axes, int sum) {
      return axes <= 1
          || switch (this) {
            case NONE -> false;
            case ALL -> true;
            case EDGES -> axes == 2;
            case RISING -> sum != 0;
            case FALLING -> sum == 0;
          };
    }
  }

  private final int[] sizes;

  /** Bit d is set if dimension d wraps around. One of size 2 looks the same either way. */
  private final int periodic;

  private final Diagonals diagonals;

  private Grid(int[] sizes, int periodic, Diagonals diagonals) {
    this.sizes = sizes;
    this.periodic = periodic;
    this.diagonals = diagonals;
  }

  /** The few stencils that fit some rows of the graph best; of equal ones, the plainest first. */
  static List<Ideal> likeliest(Graph graph) {
    record Rated(Grid grid, double likeness) {}
    int[] senders = graph.parties().senders();
    int[] probes =
        senders.length <= 2 * PROBES
            ? senders
            : IntStream.rangeClosed(0, PROBES)
                .map(i -> senders[i * (senders.length - 1) / PROBES])
                .toArray();
    List<Rated> rated = new ArrayList<>();
    for (int dimensions = 1; dimensions <= MAX_DIMENSIONS; dimensions++) {
      for (int[] sizes : factorings(graph.parties().size(), dimensions)) {
        variants(sizes, canWrap(sizes))
            .forEach(g -> rated.add(new Rated(g, graph.likeness(probes, g::neighbours))));
      }
    }
    return rated.stream()
        .sorted(Comparator.comparingDouble(each -> -each.likeness()))
        .limit(GRIDS_KEPT)
        .map(each -> new Ideal(each.grid().form(), each.grid()::neighbours))
        .toList();
  }

  /** Whom each rank sends to in one exchange, on every grid. A peer on both sides comes twice. */
  static List<IntFunction<int[]>> halos(int ranks) {
    List<IntFunction<int[]>> halos = new ArrayList<>();
    for (int dimensions = 1; dimensions <= MAX_DIMENSIONS; dimensions++) {
      for (int[] sizes : factorings(ranks, dimensions)) {
        for (Grid grid : variants(sizes, (1 << dimensions) - 1)) {
          // On 2x2, diagonals make an all-to-all, or a mixture of that and pairs.
          if (ranks > 4 || grid.diagonals == Diagonals.NONE) {
            halos.add(grid::neighbours);
          }
        }
      }
    }
    return halos;
  }

  private static List<int[]> factorings(int ranks, int dimensions) {
    List<int[]> all = new ArrayList<>();
    if (dimensions == 1) {
      all.add(new int[] {ranks});
    }
    for (int first = ranks / 2; dimensions > 1 && first >= 2; first--) {
      if (ranks % first == 0) {
        for (int[] rest : factorings(ranks / first, dimensions - 1)) {
          all.add(IntStream.concat(IntStream.of(first), IntStream.of(rest)).toArray());
        }
      }
    }
    return all;
  }

  private static List<Grid> variants(int[] sizes, int canWrap) {
    List<Grid> grids = new ArrayList<>();
    for (Diagonals diagonals : Diagonals.values()) {
      for (int periodic = 0; periodic <= canWrap; periodic++) {
        if ((periodic & ~canWrap) == 0 && diagonals.suits(sizes.length)) {
          grids.add(new Grid(sizes, periodic, diagonals));
        }
      }
    }
    return grids;
  }

  private static int canWrap(int[] sizes) {
    return IntStream.range(0, sizes.length).filter(d -> sizes[d] > 2).map(d -> 1 << d).sum();
  }

  private Form form() {
    List<String> details = new ArrayList<>();
    if (periodic != 0) {
      details.add(periodic == canWrap(sizes) ? "periodic" : "partly periodic");
    }
    if (diagonals != Diagonals.NONE) {
      details.add(diagonals.label);
    }
    String shape = IntStream.of(sizes).mapToObj(String::valueOf).collect(Collectors.joining("x"));
    return new Form(Pattern.STENCIL, shape, String.join(", ", details));
  }

  private int[] neighbours(int rank) {
    IntArrayList found = new IntArrayList();
    walk(rank, sizes.length - 1, 1, 0, 0, found);
    return found.toIntArray();
  }

  /** Takes a step of -1, 0 or 1 in dimension {@code d}, and goes on with those before it. */
  private void walk(int rank, int d, int stride, int axes, int sum, IntArrayList found) {
    if (d < 0) {
      if (axes > 0) {
        found.add(rank);
      }
      return;
    }
    int here = rank / stride % sizes[d];
    for (int step = -1; step <= 1; step++) {
      int there = (periodic >> d & 1) == 1 ? Math.floorMod(here + step, sizes[d]) : here + step;
      int moved = axes + Math.abs(step);
      if (there >= 0 && there < sizes[d] && diagonals.allows(moved, sum + step)) {
        walk(rank + (there - here) * stride, d - 1, stride * sizes[d], moved, sum + step, found);
      }
    }
  }
}
