package weft.hosts;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A set of ranks, written as {@code 0,4-7}. It is held as ranges, so their size costs nothing. */
public final class RankSet {
  private static final Pattern RANGE = Pattern.compile("(\\d+)(?:-(\\d+))?");

  private record Range(int first, int last) {
    @Override
    public String toString() {
      return first == last ? String.valueOf(first) : first + "-" + last;
    }
  }

  /** Ascending, with a gap between each and the next. */
  private final List<Range> ranges = new ArrayList<>();

  private RankSet(List<Range> unordered) {
    for (Range next : unordered.stream().sorted(Comparator.comparingInt(Range::first)).toList()) {
      int end = ranges.size() - 1;
      if (end >= 0 && next.first() - 1 <= ranges.get(end).last()) {
        Range open = ranges.get(end);
        ranges.set(end, new Range(open.first(), Math.max(open.last(), next.last())));
      } else {
        ranges.add(next);
      }
    }
  }

  /**
   * Reads ranks and ranges in any order, set apart by commas or blanks.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static RankSet parse(String text) {
    List<Range> ranges =
        Pattern.compile("[,\\s]+")
            .splitAsStream(text.replaceAll("(?:(?<!\\s)\\s++)?-\\s*+", "-"))
            .filter(item -> !item.isEmpty())
            .map(RankSet::range)
            .toList();
    if (ranges.isEmpty()) {
      throw new IllegalArgumentException("'" + text + "' names no rank; write a list like 0,4-7");
    }
    return new RankSet(ranges);
  }

  public static RankSet of(Collection<Integer> ranks) {
    return new RankSet(ranks.stream().map(rank -> new Range(rank, rank)).toList());
  }

  public boolean contains(int rank) {
    int low = 0;
    int high = ranges.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ranges.get(middle).last() < rank) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < ranges.size() && ranges.get(low).first() <= rank;
  }

  public long size() {
    return ranges.stream().mapToLong(range -> 1L + range.last() - range.first()).sum();
  }

  /** For a sentence: "rank 3", "ranks 0,4-7", or past {@code maxRanges} "ranks 0,2 and 9 more". */
  public String describe(int maxRanges) {
    RankSet shown = new RankSet(ranges.subList(0, Math.min(maxRanges, ranges.size())));
    long more = size() - shown.size();
    return (size() == 1 ? "rank " : "ranks ") + shown + (more > 0 ? " and " + more + " more" : "");
  }

  /** The canonical text: ascending, merged and without blanks. */
  @Override
  public String toString() {
    return ranges.stream().map(Range::toString).collect(Collectors.joining(","));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof RankSet set && ranges.equals(set.ranges);
  }

  @Override
  public int hashCode() {
    return ranges.hashCode();
  }

  private static Range range(String item) {
    Matcher match = RANGE.matcher(item);
    if (!match.matches()) {
      throw new IllegalArgumentException("'" + item + "' is not a rank or a range such as 4-7");
    }
    int first = rank(match.group(1));
    int last = match.group(2) == null ? first : rank(match.group(2));
    if (last < first) {
      throw new IllegalArgumentException(
          "'%s' runs backwards; write %d-%d".formatted(item, last, first));
    }
    return new Range(first, last);
  }

  private static int rank(String digits) {
    try {
      return Integer.parseInt(digits);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("'" + digits + "' is too large for a rank", e);
    }
  }
}
