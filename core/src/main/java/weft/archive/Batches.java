package weft.archive;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Cuts work into runs of about equal cost, keeping its order. */
final class Batches {
  /** What opening a file costs, in bytes read. */
  static final long FILE_BYTES = 128 << 10;

  private static final int WANTED_TASKS = 512;

  /** A smaller task costs more to start than to run. */
  private static final long LEAST_BYTES = 4 << 20;

  /** Bounds what is lost with a worker. */
  private static final long MOST_BYTES = 256 << 20;

  private Batches() {}

  static <T> List<List<T>> forTasks(List<T> items, ToLongFunction<T> bytes) {
    long even = items.stream().mapToLong(bytes).sum() / WANTED_TASKS;
    return of(items, bytes, Math.max(LEAST_BYTES, Math.min(MOST_BYTES, even)));
  }

  /** Only a batch of one item may cost more than {@code most}. */
  static <T> List<List<T>> of(List<T> items, ToLongFunction<T> cost, long most) {
    List<List<T>> batches = new ArrayList<>();
    long used = 0;
    for (T item : items) {
      long more = cost.applyAsLong(item);
      if (batches.isEmpty() || used + more > most) {
        batches.add(new ArrayList<>());
        used = 0;
      }
      batches.get(batches.size() - 1).add(item);
      used += more;
    }
    return batches;
  }
}
