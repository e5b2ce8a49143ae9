package weft.phases;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The steps of a halo exchange on a grid whose last dimension runs fastest. */
record Halo(List<Integer> sizes, boolean periodic, boolean diagonals) {
  static Halo of(String grid, boolean periodic, boolean diagonals) {
    return new Halo(
        Stream.of(grid.split("x", -1)).map(Integer::valueOf).toList(), periodic, diagonals);
  }

  int ranks() {
    return sizes.stream().reduce(1, (a, b) -> a * b);
  }

  /** Opposite directions follow each other. */
  List<IntUnaryOperator> steps() {
    List<IntUnaryOperator> steps = new ArrayList<>();
    for (int code = 0; code < (Math.pow(3, sizes.size()) - 1) / 2; code++) {
      int[] offset = new int[sizes.size()];
      for (int d = 0, rest = code; d < offset.length; d++, rest /= 3) {
        offset[d] = rest % 3 - 1;
      }
      if (diagonals || IntStream.of(offset).map(Math::abs).sum() == 1) {
        steps.add(rank -> neighbour(rank, offset, 1));
        steps.add(rank -> neighbour(rank, offset, -1));
      }
    }
    return steps;
  }

  private int neighbour(int rank, int[] offset, int sign) {
    int neighbour = 0;
    int stride = ranks();
    for (int d = 0; d < offset.length; d++) {
      int size = sizes.get(d);
      stride /= size;
      int at = rank / stride % size + sign * offset[d];
      if (!periodic && (at < 0 || at == size)) {
        return -1;
      }
      neighbour += Math.floorMod(at, size) * stride;
    }
    return neighbour;
  }
}
