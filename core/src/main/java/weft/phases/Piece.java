package weft.phases;

import java.util.List;
import java.util.stream.IntStream;

/** Some sends that are taken for a phase or a part of one, with their matrix and its name. */
final class Piece {
  private final int[] indexes;
  private final Matrix matrix;
  private final Form form;

  Piece(int[] indexes, Matrix matrix, Form form) {
    this.indexes = indexes;
    this.matrix = matrix;
    this.form = form;
  }

  /** The sends of all the pieces, in order. */
  static int[] indexes(List<Piece> pieces) {
    return pieces.stream().flatMapToInt(piece -> IntStream.of(piece.indexes)).sorted().toArray();
  }

  /** In order, and at least one. */
  int[] indexes() {
    return indexes;
  }

  int size() {
    return indexes.length;
  }

  Matrix matrix() {
    return matrix;
  }

  Form form() {
    return form;
  }
}
