package weft.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Weights the forecasters of a line that no formula fits, by what worked on the series measured
 * with them.
 *
 * <p>Five points allow three backtests, too few to tell a good forecaster from a lucky one. But the
 * series of a study share a machine and a program, so those that now grow alike tend to go on
 * alike. Each forecaster is therefore weighted by its record on all series of a similar slope.
 */
final class Study {
  /** More tracks than this would add time but hardly any knowledge. */
  private static final int MOST_TRACKS = 400;

  private static final int MOST_LINES_OF_A_PARAMETER = 5;

  /** Tracks count as alike up to about this difference between their exponents. */
  private static final double SLOPE_BANDWIDTH = 0.7;

  /** The record starts with this many tracks' worth of all forecasters doing equally well. */
  private static final double NEUTRAL_TRACKS = 3;

  /** How strongly a better record raises a forecaster's weight. */
  private static final double SHARPNESS = 4;

  /** The error assumed for one step where two points allow no backtest. */
  private static final double UNTESTED_ERROR = 0.25;

  private final List<Sample> samples;
  private @Nullable List<Track> tracks;

  Study(List<Sample> samples) {
    this.samples = samples;
  }

  Outlook outlook(Track track) {
    List<Track> peers = new ArrayList<>(List.of(track));
    for (Track other : tracks()) {
      if (other.parameter.equals(track.parameter) && !other.sameAs(track)) {
        peers.add(other);
      }
    }
    double[] likeness = peers.stream().mapToDouble(peer -> likeness(track, peer)).toArray();
    double[] weights = weights(peers, likeness);
    double logError = 0;
    for (int i = 0; i < likeness.length; i++) {
      logError += likeness[i] * Math.log(error(peers.get(i), weights) + Track.ERROR_FLOOR);
    }
    double usualError = Math.exp(logError / Arrays.stream(likeness).sum());
    return new Outlook(track, weights, Math.sqrt(error(track, weights) * usualError));
  }

  private static double likeness(Track track, Track peer) {
    double difference = (track.slope - peer.slope) / SLOPE_BANDWIDTH;
    return Math.exp(-difference * difference / 2);
  }

  private static double error(Track track, double[] weights) {
    return track.tested() ? LeastSquares.dot(track.errors, weights) : UNTESTED_ERROR;
  }

  private static double[] weights(List<Track> peers, double[] likeness) {
    double count = NEUTRAL_TRACKS + Arrays.stream(likeness).sum();
    double[] weights = new double[Track.FORECASTERS];
    for (int f = 0; f < weights.length; f++) {
      double loss = 0;
      for (int i = 0; i < likeness.length; i++) {
        loss += likeness[i] * peers.get(i).losses[f];
      }
      weights[f] = Math.exp(-SHARPNESS * loss / count);
    }
    double total = Arrays.stream(weights).sum();
    return Arrays.stream(weights).map(weight -> weight / total).toArray();
  }

  /** Made on first use, since a study whose formulas all fit needs none. */
  private synchronized List<Track> tracks() {
    if (tracks == null) {
      List<Sample> lines = new ArrayList<>();
      for (Sample sample : spread(samples, MOST_TRACKS)) {
        for (int p = 0; p < sample.points.x.length; p++) {
          for (int[] line : spread(sample.points.longestLines(p), MOST_LINES_OF_A_PARAMETER)) {
            lines.add(sample.line(p, line));
          }
        }
      }
      tracks =
          spread(lines, MOST_TRACKS).stream()
              .flatMap(line -> Track.of(line).stream())
              .filter(Track::tested)
              .toList();
    }
    return tracks;
  }

  /** At most so many items, evenly spaced. */
  private static <T> List<T> spread(List<T> items, int most) {
    int count = Math.min(most, items.size());
    return IntStream.range(0, count)
        .mapToObj(i -> items.get((int) ((long) i * items.size() / count)))
        .toList();
  }
}
