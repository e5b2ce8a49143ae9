package weft.phases;

import java.util.ArrayList;
import java.util.List;

/**
 * Divides any sends by their statistics. It cuts them into pieces, names and joins those, looks
 * closer at the ones that may be mixtures, and evens out the boundaries.
 */
final class Estimator {
  private static final Code.Model USUAL = new Code.Model(1.5, true);

  /** The first finds phases that differ only in who sends; the second, shorter phases. */
  private static final List<Code.Model> CLOSER =
      List.of(new Code.Model(1, false), new Code.Model(0.4, true));

  /** A part of a mixture must go on for this many rounds. */
  private static final double CLEAR_ROUNDS = 2;

  private final Sends sends;
  private final Joiner joiner;
  private final Balancer balancer;
  private final Strands strands;

  Estimator(Sends sends, Joiner joiner) {
    this.sends = sends;
    this.joiner = joiner;
    balancer = new Balancer(sends, joiner);
    strands = new Strands(sends, joiner);
  }

  /** In order of time. */
  List<Piece> pieces(int[] indexes) {
    List<Piece> pieces = new ArrayList<>();
    List<Piece> segments = new ArrayList<>();
    for (int[] segment : Segmenter.segments(sends, indexes, USUAL)) {
      Piece piece = joiner.piece(segment);
      boolean mixed = piece.form().is(Pattern.IRREGULAR);
      segments.addAll(mixed ? unmix(piece, CLOSER.subList(0, 1)) : List.of(piece));
    }
    for (Piece piece : joiner.join(segments)) {
      List<Piece> parts = strands.separate(piece);
      pieces.addAll(parts.size() > 1 ? parts : unmixFully(piece));
    }
    return joiner.join(balancer.balance(joiner.join(pieces)));
  }

  private List<Piece> unmixFully(Piece piece) {
    List<Piece> parts = unmix(piece, CLOSER);
    return parts.size() == 1
        ? parts
        : parts.stream().flatMap(part -> strands.separate(part).stream()).toList();
  }

  private List<Piece> cut(int[] indexes, Code.Model model) {
    return joiner.join(
        Segmenter.segments(sends, indexes, model).stream().map(joiner::piece).toList());
  }

  /** Takes a finer division only if it explains the piece: nearly all of it gets a clear name. */
  private List<Piece> unmix(Piece piece, List<Code.Model> models) {
    if (models.isEmpty() || (piece.matrix().isUniform() && !piece.form().isVague())) {
      return List.of(piece);
    }
    List<Code.Model> rest = models.subList(1, models.size());
    List<Piece> parts = cut(piece.indexes(), models.get(0));
    if (parts.size() > 1) {
      parts = parts.stream().flatMap(part -> unmix(part, rest).stream()).toList();
      long unclear = parts.stream().filter(p -> !isClear(p)).mapToLong(Piece::size).sum();
      if (unclear <= piece.size() / 50 || isStarAndRest(parts)) {
        return parts;
      }
    }
    return unmix(piece, rest);
  }

  private boolean isClear(Piece piece) {
    boolean allPaired = 2 * piece.matrix().cells().size() > sends.parties().senders().length;
    return piece.matrix().rounds() >= CLEAR_ROUNDS
        && (piece.form().is(Pattern.PAIRS) ? allPaired : !piece.form().isVague());
  }

  /** One root's phase beside an irregular one. */
  private boolean isStarAndRest(List<Piece> parts) {
    return parts.size() == 2
        && parts.stream()
            .anyMatch(
                part ->
                    isClear(part)
                        && part.matrix().isUniform()
                        && 2 * part.matrix().cells().size() > sends.parties().size());
  }
}
