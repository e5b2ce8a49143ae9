package weft.phases;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the phases in the sends of one scope. It cuts the data sends into pieces, names and joins
 * those, looks closer at the ones that may be mixtures, evens out the boundaries, and leaves the
 * rest to the {@link Layout}.
 */
final class Detector {
  private static final Code.Model USUAL = new Code.Model(1.5, true);

  /** The first finds phases that differ only in who sends; the second, shorter phases. */
  private static final List<Code.Model> CLOSER =
      List.of(new Code.Model(1, false), new Code.Model(0.4, true));

  /** A part of a mixture must go on for this many rounds. */
  private static final double CLEAR_ROUNDS = 2;

  /** Start-up is a few rounds of small messages, with next to none of the bytes. */
  private static final double START_UP_ROUNDS = 3;

  private static final double START_UP_SIZE = 1000;
  private static final double START_UP_SHARE = 0.01;

  /** Small sends are a phase if they go on for this many rounds, with nothing else between. */
  private static final double LOOP_ROUNDS = 8;

  private final Sends sends;
  private final Joiner joiner;
  private final Balancer balancer;
  private final Strands strands;

  private Detector(Sends sends) {
    this.sends = sends;
    joiner = new Joiner(sends);
    balancer = new Balancer(sends, joiner);
    strands = new Strands(sends, joiner);
  }

  /** In order of time. Every send is counted in exactly one stretch. */
  static List<Stretch> detect(Sends sends) {
    Detector detector = new Detector(sends);
    List<Piece> pieces = detector.phases(detector.withRole(Send.Role.DATA));
    return Layout.of(sends, detector.withLoops(detector.withoutStartUp(pieces)));
  }

  private List<Piece> phases(int[] indexes) {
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

  private List<Piece> pieces(int[] indexes, Code.Model model) {
    return joiner.join(
        Segmenter.segments(sends, indexes, model).stream().map(joiner::piece).toList());
  }

  /** Takes a finer division only if it explains the piece: nearly all of it gets a clear name. */
  private List<Piece> unmix(Piece piece, List<Code.Model> models) {
    if (models.isEmpty() || (piece.matrix().isUniform() && !piece.form().isVague())) {
      return List.of(piece);
    }
    List<Code.Model> rest = models.subList(1, models.size());
    List<Piece> parts = pieces(piece.indexes(), models.get(0));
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
