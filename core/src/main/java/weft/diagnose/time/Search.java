package weft.diagnose.time;

/**
 * Searches sorted values, starting from the last answer. Questions come in about the order of time,
 * so most take a step or two. Not for several threads.
 */
final class Search {
  private final long[] sorted;
  private final int size;
  private int last;

  Search(long[] sorted, int size) {
    this.sorted = sorted;
    this.size = size;
  }

  /** The index of the first value that is at least {@code value}, or else the size. */
  int firstAtLeast(long value) {
    int low = last;
    int high = last;
    for (int step = 1; low > 0 && sorted[low - 1] >= value; step *= 2) {
      high = low - 1;
      low = Math.max(0, low - step);
    }
    for (int step = 1; high < size && sorted[high] < value; step *= 2) {
      low = high + 1;
      high = Math.min(size, high + step);
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    last = low;
    return low;
  }
}
