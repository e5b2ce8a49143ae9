package weft.phases;

import static weft.phases.Matrix.isNear;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Puts together what the {@link Segmenter} rightly told apart but is one phase: the steps of one
 * algorithm, and neighbours that differ in size or tag but not in shape.
 */
final class Joiner {
  /** How many ends are tried for a sweep, from the farthest back. */
  private static final int ENDS_TRIED = 4;

  /** After a failed sweep of more steps than this, starting one step later would fail too. */
  private static final int LONG_SWEEP = 32;

  /** A matrix that is sent fewer times than this may be a scrap of its neighbour. */
  private static final double FEW_ROUNDS = 3;

  private final Sends sends;
  private final Classifier classifier;

  Joiner(Sends sends) {
    this.sends = sends;
    classifier = new Classifier(sends.parties());
  }

  Piece piece(int[] indexes) {
    Matrix matrix = Matrix.of(sends, indexes);
    return new Piece(indexes, matrix, classifier.name(matrix));
  }

  List<Piece> join(List<Piece> pieces) {
    List<Piece> joined = joinAlike(joinSweeps(joinLatecomers(pieces)));
    return joinAlike(joinSweeps(joinAlike(joinScraps(joinLatecomers(joined)))));
  }

  /** Joins neighbours of one shape. */
  List<Piece> joinAlike(List<Piece> pieces) {
    return joinRuns(pieces, Joiner::areAlike);
  }

  /** Joins neighbours that are one pattern, gone through by some ranks before the others. */
  private List<Piece> joinLatecomers(List<Piece> pieces) {
    List<Piece> joined = new ArrayList<>();
    for (Piece piece : pieces) {
      joined.add(piece);
      while (joined.size() > 1) {
        List<Piece> two = joined.subList(joined.size() - 2, joined.size());
        Matrix early = two.get(0).matrix();
        Matrix late = two.get(1).matrix();
        if (early.sharesSenderWith(late)
            || !isNear(early.meanSize(), late.meanSize())
            || !isNear(early.rounds(), late.rounds())) {
          break;
        }
        Piece whole = piece(Piece.indexes(two));
        if (whole.form().is(Pattern.IRREGULAR) || whole.form().detail().equals("tree")) {
          break;
        }
        two.clear();
        joined.add(whole);
      }
    }
    return joined;
  }

  private List<Piece> joinScraps(List<Piece> pieces) {
    List<Piece> forwards = joinRuns(pieces, (host, next) -> isScrap(next, host));
    List<Piece> joined = new ArrayList<>();
    for (Piece host : forwards) {
      int first = joined.size();
      while (first > 0 && isScrap(joined.get(first - 1), host)) {
        first--;
      }
      List<Piece> scraps = joined.subList(first, joined.size());
      scraps.add(host);
      Piece whole = merge(scraps, host.form());
      scraps.clear();
      joined.add(whole);
    }
    return joined;
  }

  /** Each run begins with a piece that the others belong with, and keeps that piece's name. */
  private List<Piece> joinRuns(List<Piece> pieces, BiPredicate<Piece, Piece> belongs) {
    List<Piece> joined = new ArrayList<>();
    for (int from = 0, to = 1; from < pieces.size(); from = to++) {
      while (to < pieces.size() && belongs.test(pieces.get(from), pieces.get(to))) {
        to++;
      }
      joined.add(merge(pieces.subList(from, to), pieces.get(from).form()));
    }
    return joined;
  }

  private Piece merge(List<Piece> pieces, Form form) {
    if (pieces.size() == 1) {
      return pieces.get(0);
    }
    Piece whole = piece(Piece.indexes(pieces));
    return whole.form().pattern() == form.pattern() || form.isVague() || isCube(whole.form())
        ? whole
        : new Piece(whole.indexes(), whole.matrix(), form);
  }

  private static boolean areAlike(Piece a, Piece b) {
    if (a.form().equals(b.form()) && !a.form().isVague()) {
      return true;
    }
    boolean sameFamily =
        a.form().pattern() == b.form().pattern() || (isCube(a.form()) && isCube(b.form()));
    return sameFamily
        && a.matrix().resembles(b.matrix())
        && (a.form().isVague() || isCube(a.form()));
  }

  private static boolean isCube(Form form) {
    return form.is(Pattern.BUTTERFLY) || form.shape().matches("2(x2)+");
  }

  /** A part of its neighbour: a few rounds of it, or what a few ranks sent early or late. */
  private static boolean isScrap(Piece piece, Piece host) {
    Matrix matrix = piece.matrix();
    if (!isStep(piece) || matrix.cells().size() >= host.matrix().cells().size()) {
      return false;
    }
    boolean sameSize = isNear(matrix.meanSize(), host.matrix().meanSize());
    if (matrix.cells().size() == 1 && host.matrix().sharesRootWith(matrix)) {
      return sameSize;
    }
    boolean fewRounds = matrix.rounds() < FEW_ROUNDS && piece.size() < host.size();
    boolean fewRanks =
        3 * matrix.senders().size() <= host.matrix().senders().size() + 1
            && piece.form().isVague()
            && 4 * piece.size() < host.size();
    return matrix.shareWithin(host.matrix()) > 0.9
        && (fewRounds ? sameSize || piece.form().isVague() : fewRanks && sameSize);
  }

  private List<Piece> joinSweeps(List<Piece> pieces) {
    List<Piece> joined = new ArrayList<>();
    for (int from = 0; from < pieces.size(); ) {
      List<Integer> ends = sweepEnds(pieces, from);
      int to = from;
      for (int i = ends.size() - 1; to == from && i >= Math.max(0, ends.size() - ENDS_TRIED); i--) {
        List<Piece> steps = pieces.subList(from, ends.get(i));
        Piece whole = piece(Piece.indexes(steps));
        if (isSweep(whole, steps)) {
          joined.add(whole);
          to = ends.get(i);
        }
      }
      if (to == from) {
        int steps = ends.isEmpty() ? 0 : ends.get(ends.size() - 1) - from;
        to = from + (steps > LONG_SWEEP ? steps / 2 : 1);
        joined.addAll(pieces.subList(from, to));
      }
      from = to;
    }
    return joined;
  }

  /** Where a sweep from a piece could end: before each step with new pairs, and after the last. */
  private List<Integer> sweepEnds(List<Piece> pieces, int from) {
    List<Integer> ends = new ArrayList<>();
    Matrix covered = new Matrix();
    Matrix first = pieces.get(from).matrix();
    int to = from;
    for (; to < pieces.size() && isStep(pieces.get(to)); to++) {
      Piece step = pieces.get(to);
      boolean fresh = step.matrix().shareWithin(covered) < 0.9;
      if (!step.form().is(Pattern.IRREGULAR)
          && !pieces.get(from).form().is(Pattern.IRREGULAR)
          && !isNear(step.matrix().rounds(), first.rounds())
          && Math.min(step.matrix().rounds(), first.rounds()) >= FEW_ROUNDS) {
        break;
      }
      if (fresh && to > from + 1) {
        ends.add(to);
      }
      covered.add(sends, step.indexes());
    }
    if (to > from + 1) {
      ends.add(to);
    }
    return ends;
  }

  /** Whether a piece could be one shift, direction or stage of a larger pattern. */
  private static boolean isStep(Piece piece) {
    Form form = piece.form();
    Collection<Matrix.Cell> cells = piece.matrix().cells();
    return form.isVague()
        || form.is(Pattern.RING)
        || form.shape().startsWith("groups")
        || (cells.size() == 1 && cells.iterator().next().dst() != Send.GROUP);
  }

  private static boolean isSweep(Piece whole, List<Piece> steps) {
    Form form = whole.form();
    if (form.isVague() || steps.stream().anyMatch(step -> step.form().equals(form))) {
      return false;
    }
    return switch (form.pattern()) {
      // Once each way is two rings; back and forth is one exchange.
      case RING -> steps.size() > 3 || steps.stream().allMatch(step -> step.form().isVague());
      case STENCIL -> steps.stream().allMatch(s -> whole.matrix().shareWithin(s.matrix()) < 0.8);
      default -> whole.matrix().isEven();
    };
  }
}
