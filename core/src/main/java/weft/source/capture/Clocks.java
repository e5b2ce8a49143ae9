package weft.source.capture;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Puts the files of a capture on one clock. Two files that saw the same packets differ by the
 * typical difference of those packets' times. A file that shares no packets is taken to have the
 * clock of the file that ended just before it, as in a rotated set. Drift is not corrected.
 *
 * <p>Files go by their index among the samples, which are in the order of their first frames. The
 * first keeps its times.
 */
final class Clocks {
  /** File {@code b}'s clock is {@code aheadNs} ahead of {@code a}'s. */
  private record Tie(int a, int b, long aheadNs, long strength) {}

  private record Sighting(int file, long timeNs) {}

  // Latency, queueing and drift together.
  private static final long TOLERANCE_NS = 100_000_000;
  private static final long SAME_CLOCK_NS = 1_000_000;

  // Files that do not overlap as stamped may share a few packets that were resent after a rotation.
  private static final int MORE_THAN_RESENDS = 8;

  private final List<Sample> samples;
  private final long[] shiftsNs;

  /** Files of one group have been put on one clock. A group goes by its first file. */
  private final int[] groups;

  private final LongOpenHashSet sharing = new LongOpenHashSet();

  Clocks(List<Sample> samples) {
    this.samples = samples;
    shiftsNs = new long[samples.size()];
    groups = IntStream.range(0, samples.size()).toArray();
    List<Tie> shared = sharedPackets();
    shared.forEach(tie -> sharing.add(pair(tie.a(), tie.b())));
    join(shared);
    join(successions());
  }

  /** What to add to the file's times. */
  long shiftNs(int file) {
    return shiftsNs[file];
  }

  /** Whether {@code later} carries on from {@code earlier}, and so cannot have seen its packets. */
  boolean follows(int later, int earlier) {
    return later > earlier
        && samples.get(earlier).lastNs() <= samples.get(later).firstNs()
        && Math.abs(shiftsNs[later] - shiftsNs[earlier]) < SAME_CLOCK_NS
        && !sharing.contains(pair(earlier, later));
  }

  /** Whether the files are one rotated set. */
  boolean isOneSeries() {
    return sharing.isEmpty()
        && IntStream.range(1, samples.size()).allMatch(file -> follows(file, file - 1));
  }

  private List<Tie> sharedPackets() {
    Long2ObjectOpenHashMap<List<Sighting>> sightings = new Long2ObjectOpenHashMap<>();
    Long2ObjectOpenHashMap<LongArrayList> differences = new Long2ObjectOpenHashMap<>();
    for (int index = 0; index < samples.size(); index++) {
      int file = index;
      samples
          .get(file)
          .forEach(
              (route, fingerprint, timeNs) -> {
                List<Sighting> earlier =
                    sightings.computeIfAbsent(fingerprint, none -> new ArrayList<>(1));
                for (Sighting other : earlier) {
                  differences
                      .computeIfAbsent(pair(other.file(), file), none -> new LongArrayList())
                      .add(timeNs - other.timeNs());
                }
                earlier.add(new Sighting(file, timeNs));
              });
    }
    return differences.long2ObjectEntrySet().stream()
        .flatMap(entry -> tie(entry.getLongKey(), entry.getValue().toLongArray()).stream())
        .toList();
  }

  /** Empty if the matches are by chance: too few of the packets that both should have seen. */
  private Optional<Tie> tie(long pair, long[] differencesNs) {
    int a = (int) (pair >> 32);
    int b = (int) pair;
    Arrays.sort(differencesNs);
    long medianNs = differencesNs[differencesNs.length / 2];
    long[] near =
        Arrays.stream(differencesNs).filter(ns -> Math.abs(ns - medianNs) < TOLERANCE_NS).toArray();
    // Latency adds to the difference in one direction and takes from it in the other.
    long aheadNs = near[near.length / 4] + (near[near.length * 3 / 4] - near[near.length / 4]) / 2;
    Sample first = samples.get(a);
    Sample second = samples.get(b);
    int expected = Math.max(expected(first, second, aheadNs), expected(second, first, -aheadNs));
    int least =
        first.lastNs() <= second.firstNs()
            ? Math.min(MORE_THAN_RESENDS, Math.max(first.size(), second.size()))
            : 1;
    return near.length >= least && 2 * near.length > expected
        ? Optional.of(new Tie(a, b, aheadNs, near.length))
        : Optional.empty();
  }

  private static int expected(Sample from, Sample in, long aheadNs) {
    int[] count = {0};
    from.forEach(
        (route, fingerprint, timeNs) ->
            count[0] += in.wouldKeep(route, fingerprint, timeNs + aheadNs) ? 1 : 0);
    return count[0];
  }

  /**
   * Ties each file to the one that ended last before it began; the shorter the pause, the surer.
   */
  private List<Tie> successions() {
    List<Tie> ties = new ArrayList<>();
    for (int later = 1; later < samples.size(); later++) {
      long startNs = samples.get(later).firstNs();
      int file = later;
      IntStream.range(0, later)
          .mapToObj(earlier -> new Tie(earlier, file, 0, samples.get(earlier).lastNs() - startNs))
          .filter(tie -> tie.strength() <= 0)
          .max(Comparator.comparingLong(Tie::strength))
          .ifPresent(ties::add);
    }
    return ties;
  }

  /** The strongest first; a tie within a group adds nothing. */
  private void join(List<Tie> ties) {
    Comparator<Tie> order =
        Comparator.comparingLong(Tie::strength)
            .reversed()
            .thenComparingInt(Tie::a)
            .thenComparingInt(Tie::b);
    for (Tie tie : ties.stream().sorted(order).toList()) {
      int a = groups[tie.a()];
      int b = groups[tie.b()];
      long moveNs = shiftsNs[tie.a()] - tie.aheadNs() - shiftsNs[tie.b()];
      for (int file = 0; a != b && file < groups.length; file++) {
        if (groups[file] == Math.max(a, b)) {
          groups[file] = Math.min(a, b);
          shiftsNs[file] += a < b ? moveNs : -moveNs;
        }
      }
    }
  }

  private static long pair(int a, int b) {
    return (long) a << 32 | b;
  }
}
