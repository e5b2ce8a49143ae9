package weft.phases;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the phases in the sends of one scope. The {@link Parser} divides the data sends if it can,
 * and else the {@link Estimator}. Start-up is then taken out and loops of small sends are added,
 * and the rest is left to the {@link Layout}.
 */
final class Detector {
  /** Start-up is a few rounds of small messages, with next to none of the bytes. */
  private static final double START_UP_ROUNDS = 3;

  private static final double START_UP_SIZE = 1000;
  private static final double START_UP_SHARE = 0.01;

  /** Small sends are a phase if they go on for this many rounds, with nothing else between. */
  private static final double LOOP_ROUNDS = 8;

  private final Sends sends;
  private final Joiner joiner;
  private final Estimator estimator;

  private Detector(Sends sends) {
    this.sends = sends;
    joiner = new Joiner(sends);
    estimator = new Estimator(sends, joiner);
  }

  /** In order of time. Every send is counted in exactly one stretch. */
  static List<Stretch> detect(Sends sends) {
    Detector detector = new Detector(sends);
    return detector.layOut(detector.phases(detector.withRole(Send.Role.DATA)));
  }

  /** The same if parsing is enough, which is far quicker than estimating; else nothing. */
  static List<Stretch> detectByParsing(Sends sends) {
    Detector detector = new Detector(sends);
    List<Piece> parsed = detector.parse(detector.withRole(Send.Role.DATA));
    return parsed.isEmpty() || alternate(parsed) ? List.of() : detector.layOut(parsed);
  }

  private List<Stretch> layOut(List<Piece> pieces) {
    return Layout.of(sends, withLoops(withoutStartUp(pieces)));
  }

  /** Patterns that alternate with each round are one steady phase, if that has a name. */
  private List<Piece> phases(int[] indexes) {
    List<Piece> parsed = parse(indexes);
    if (!parsed.isEmpty() && !alternate(parsed)) {
      return parsed;
    }
    List<Piece> estimated = estimator.pieces(indexes);
    boolean named = estimated.size() == 1 && !estimated.get(0).form().isVague();
    return named || parsed.isEmpty() ? estimated : parsed;
  }

  private List<Piece> parse(int[] indexes) {
    return joiner.joinAlike(Parser.loops(sends, indexes).stream().map(joiner::piece).toList());
  }

  private static boolean alternate(List<Piece> pieces) {
    return pieces.size() > 2 * pieces.stream().map(Piece::form).distinct().count()
        && pieces.stream().allMatch(piece -> piece.matrix().rounds() < 2);
  }

  private List<Piece> withoutStartUp(List<Piece> pieces) {
    double bytes = pieces.stream().mapToLong(piece -> piece.matrix().bytes()).sum();
    return joiner.joinAlike(pieces.stream().filter(p -> !isStartUp(p.matrix(), bytes)).toList());
  }

  private static boolean isStartUp(Matrix matrix, double allBytes) {
    return matrix.rounds() < START_UP_ROUNDS
        && matrix.meanSize() < START_UP_SIZE
        && matrix.bytes() < START_UP_SHARE * allBytes;
  }

  /** Adds the phases that small sends form between the pieces. */
  private List<Piece> withLoops(List<Piece> pieces) {
    List<Piece> all = new ArrayList<>();
    int from = 0;
    for (Piece piece : pieces) {
      all.addAll(loops(from, piece.indexes()[0]));
      all.add(piece);
      from = Math.max(from, piece.indexes()[piece.size() - 1]);
    }
    all.addAll(loops(from, sends.size()));
    return joiner.joinAlike(all);
  }

  /** Start-up and shut-down also have many small sends, but of assorted sizes. */
  private List<Piece> loops(int from, int to) {
    int[] small = withRole(Send.Role.SMALL, from, to);
    if (small.length < LOOP_ROUNDS) {
      return List.of();
    }
    boolean bulk = 3L * small.length > sends.size();
    List<Piece> found = phases(small);
    List<Piece> loops =
        found.stream()
            .filter(piece -> piece.matrix().rounds() >= LOOP_ROUNDS && (bulk || hasOneSize(piece)))
            .toList();
    boolean explained = loops.stream().mapToInt(Piece::size).sum() >= 0.8 * small.length;
    return bulk || explained ? loops : List.of();
  }

  private boolean hasOneSize(Piece piece) {
    long size = sends.get(piece.indexes()[piece.size() / 2]).size();
    return IntStream.of(piece.indexes()).filter(i -> sends.get(i).size() == size).count()
        >= 0.95 * piece.size();
  }

  private int[] withRole(Send.Role role) {
    return withRole(role, 0, sends.size());
  }

  private int[] withRole(Send.Role role, int from, int to) {
    return IntStream.range(from, to).filter(index -> sends.get(index).role() == role).toArray();
  }
}
