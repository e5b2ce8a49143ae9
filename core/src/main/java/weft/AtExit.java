package weft;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Work that must be done even if the program is interrupted, such as removing a temporary file. It
 * is done newest first, as nested {@code try} blocks would, while other threads still run.
 */
public final class AtExit {
  private static final Deque<AtExit> PENDING = new ArrayDeque<>();
  private static volatile boolean exiting;

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(AtExit::runAll));
    } catch (IllegalStateException shuttingDown) {
      exiting = true;
    }
  }

  private final Runnable work;

  private AtExit(Runnable work) {
    this.work = work;
  }

  /**
   * Schedules the work.
   *
   * @throws WeftException after doing it, if the program is ending already
   */
  public static AtExit run(Runnable work) {
    AtExit scheduled = new AtExit(work);
    synchronized (PENDING) {
      if (!exiting) {
        PENDING.push(scheduled);
        return scheduled;
      }
    }
    work.run();
    throw new WeftException("interrupted");
  }

  /** Whether the program is ending, so that a failure may only be that of a file just removed. */
  public static boolean hasBegun() {
    return exiting;
  }

  /** False if the work was cancelled or done before. Waits for work that is being done. */
  public boolean cancel() {
    synchronized (PENDING) {
      return PENDING.remove(this);
    }
  }

  private static void runAll() {
    synchronized (PENDING) {
      exiting = true;
      while (!PENDING.isEmpty()) {
        PENDING.pop().work.run();
      }
    }
  }
}
