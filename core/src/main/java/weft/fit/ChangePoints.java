package weft.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Splits a one-parameter sample where its behaviour changes, as at a protocol switch or when the
 * data leave a cache. Dynamic programming proposes the best split into each number of segments, and
 * evidence decides among them.
 */
final class ChangePoints {
  private static final int LEAST_POINTS = 3;
  private static final int MOST_SEGMENTS = 6;

  /** Longer series may change only at every second point, or third, and so on. */
  private static final int MOST_BOUNDARIES = 400;

  /** In units of log evidence. */
  private static final double COST_OF_A_CHANGE = 3;

  /** Pieces always follow a smooth curve more closely; a true change must gain much more. */
  private static final double LEAST_GAIN = 4;

  private final Sample sample;
  private final int stride;
  private final int blocks;

  private ChangePoints(Sample sample) {
    this.sample = sample;
    this.stride = (sample.size() + MOST_BOUNDARIES - 1) / MOST_BOUNDARIES;
    this.blocks = sample.size() / stride;
  }

  /** Returns the segments' fits in ascending order, or just the whole. */
  static List<Fit> split(Fit whole) {
    Sample sample = whole.sample;
    boolean explained = whole.exact || whole.posterior.best().misfit() < sample.noise();
    if (explained || sample.points.x.length > 1 || sample.size() <= LEAST_POINTS) {
      return List.of(whole);
    }
    return firstPointApart(whole)
        .orElseGet(
            () ->
                sample.size() < 2 * LEAST_POINTS
                    ? List.of(whole)
                    : new ChangePoints(sample).choose(whole));
  }

  /** One rank sends nothing, so the first point often stands outside a law that the rest obey. */
  private static Optional<List<Fit>> firstPointApart(Fit whole) {
    Sample sample = whole.sample;
    boolean idle = sample.points.y[0] == 0 && whole.doubt.isPresent();
    if (!idle && (sample.noise() > 0 || sample.points.x[0][0] > 1)) {
      return Optional.empty();
    }
    Fit rest = new Fit(sample.range(1, sample.size()));
    boolean tested = rest.sample.size() - rest.posterior.best().form().size() > 1;
    return tested && (rest.exact || (idle && rest.doubt.isEmpty()))
        ? Optional.of(List.of(new Fit(sample.range(0, 1)), rest))
        : Optional.empty();
  }

  private List<Fit> choose(Fit whole) {
    List<Fit> best = List.of(whole);
    double[][] squares = residualSquares();
    double[] least = squares[0];
    List<int[]> starts = new ArrayList<>();
    int most = Math.min(MOST_SEGMENTS, sample.size() / LEAST_POINTS);
    for (int count = 2; count <= most; count++) {
      int[] start = new int[blocks + 1];
      least = withOneMoreSegment(least, squares, start);
      starts.add(start);
      if (Double.isFinite(least[blocks])) {
        List<Fit> segments = fit(starts);
        if (score(segments) > score(best) && gainsEnough(segments, whole)) {
          best = segments;
        }
      }
    }
    return best;
  }

  /** For each first block and end, the least residual that a constant plus one term leaves. */
  private double[][] residualSquares() {
    Evidence evidence = new Evidence(sample);
    double[][] squares = new double[blocks + 1][blocks + 1];
    Arrays.stream(squares).forEach(row -> Arrays.fill(row, Double.POSITIVE_INFINITY));
    for (Shape shape : Form.SHAPES) {
      double[] column = evidence.column(Product.of(0, shape));
      for (int from = 0; from < blocks; from++) {
        StraightLine line = new StraightLine();
        for (int to = from + 1; to <= blocks; to++) {
          for (int i = index(to - 1); i < index(to); i++) {
            line.add(evidence.weights[i], column[i], evidence.target[i]);
          }
          if (index(to) - index(from) >= LEAST_POINTS) {
            squares[from][to] = Math.min(squares[from][to], line.residualSquares());
          }
        }
      }
    }
    return squares;
  }

  private int index(int block) {
    return block == blocks ? sample.size() : block * stride;
  }

  /** The least residual up to each end; notes where the added segment then starts. */
  private double[] withOneMoreSegment(double[] before, double[][] squares, int[] start) {
    double[] least = new double[blocks + 1];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    for (int to = 1; to <= blocks; to++) {
      for (int from = 1; from < to; from++) {
        if (before[from] + squares[from][to] < least[to]) {
          least[to] = before[from] + squares[from][to];
          start[to] = from;
        }
      }
    }
    return least;
  }

  private List<Fit> fit(List<int[]> starts) {
    List<Fit> segments = new ArrayList<>();
    int to = blocks;
    for (int i = starts.size() - 1; i >= -1; i--) {
      int from = i < 0 ? 0 : starts.get(i)[to];
      segments.add(0, new Fit(sample.range(index(from), index(to))));
      to = from;
    }
    return segments;
  }

  /** Evidence is for relative errors, so it is comparable only for the same sizes of the points. */
  private static double score(List<Fit> segments) {
    double score = -COST_OF_A_CHANGE * segments.size();
    for (Fit segment : segments) {
      score += segment.posterior.logEvidence();
      score -= Arrays.stream(segment.sample.sizes).map(Math::log).sum();
    }
    return score;
  }

  private static boolean gainsEnough(List<Fit> segments, Fit whole) {
    if (segments.stream().allMatch(segment -> segment.exact)) {
      return true;
    }
    double squares = 0;
    int freedom = 0;
    for (Fit segment : segments) {
      squares += segment.posterior.best().solved().residualSquares;
      freedom += segment.sample.size() - segment.posterior.best().form().size();
    }
    return whole.doubt.isPresent()
        && LEAST_GAIN * Math.sqrt(squares / freedom) < whole.posterior.best().scatter();
  }
}
