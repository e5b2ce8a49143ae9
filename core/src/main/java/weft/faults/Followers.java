package weft.faults;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Counts which types of episodes follow which, at each of some places. It takes the episodes from
 * the last to the first, and so needs only each type's next start at each place.
 */
final class Followers {
  private static final long NEVER = Long.MAX_VALUE;

  /** The episodes so far of one place, by type. */
  private static final class Seen {
    final long[] episodes;

    /** The earliest start, and the one after it, which stands in when two types start together. */
    final long[] nextNs;

    final long[] laterNs;

    /** The time from {@code nextNs} on that one follows within the window. */
    final long[] coveredNs;

    Seen(int types) {
      episodes = new long[types];
      coveredNs = new long[types];
      nextNs = new long[types];
      Arrays.fill(nextNs, NEVER);
      laterNs = nextNs.clone();
    }
  }

  private final int types;
  private final long windowNs;
  private final long firstNs;
  private final @Nullable Seen[] places;
  private final long[][] followed;

  /**
   * @param firstNs when the log begins
   */
  Followers(int places, int types, long windowNs, long firstNs) {
    this.types = types;
    this.windowNs = windowNs;
    this.firstNs = firstNs;
    this.places = new Seen[places];
    followed = new long[types][types];
  }

  void add(int place, int type, long startNs) {
    Seen seen = places[place];
    if (seen == null) {
      seen = new Seen(types);
      places[place] = seen;
    }
    for (int then = 0; then < types; then++) {
      long thenNs = seen.nextNs[then] > startNs ? seen.nextNs[then] : seen.laterNs[then];
      followed[type][then] += thenNs != NEVER && thenNs - startNs <= windowNs ? 1 : 0;
    }
    if (startNs < seen.nextNs[type]) {
      seen.coveredNs[type] = coveredSince(startNs, seen, type);
      seen.laterNs[type] = seen.nextNs[type];
      seen.nextNs[type] = startNs;
    }
    seen.episodes[type]++;
  }

  long followed(int first, int then) {
    return followed[first][then];
  }

  long episodes(int type) {
    long episodes = 0;
    for (Seen seen : places) {
      episodes += seen == null ? 0 : seen.episodes[type];
    }
    return episodes;
  }

  /** The time that a type follows within the window, summed over the places. */
  double coveredNs(int type) {
    double coveredNs = 0;
    for (Seen seen : places) {
      coveredNs += seen == null ? 0 : (double) coveredSince(firstNs, seen, type);
    }
    return coveredNs;
  }

  /** That time at the place of each episode of {@code first}, summed over those. */
  double coveredNs(int first, int then) {
    double coveredNs = 0;
    for (Seen seen : places) {
      if (seen != null) {
        coveredNs += (double) seen.episodes[first] * (double) coveredSince(firstNs, seen, then);
      }
    }
    return coveredNs;
  }

  private long coveredSince(long timeNs, Seen seen, int type) {
    return seen.nextNs[type] == NEVER
        ? 0
        : seen.coveredNs[type] + Math.min(windowNs, seen.nextNs[type] - timeNs);
  }
}
