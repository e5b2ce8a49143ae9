package weft.scaling;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;
import weft.Futures;

/** Keeps parallel streams to a few threads, since a login node has many cores and many users. */
final class Workers {
  private static final int MAX_THREADS = 8;
  private static final ForkJoinPool POOL =
      new ForkJoinPool(Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()));

  private Workers() {}

  /** A parallel stream runs in the pool of the thread that starts it. */
  static <T> T run(Supplier<T> work) {
    return Futures.await(CompletableFuture.supplyAsync(work, POOL));
  }
}
