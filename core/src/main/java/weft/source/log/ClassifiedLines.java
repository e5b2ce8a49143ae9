package weft.source.log;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import weft.Futures;
import weft.source.InputFile;

/**
 * The lines of a log in their order, each with what its pattern found. Matching is most of the work
 * and needs no other line, so other threads do it some way ahead.
 */
final class ClassifiedLines implements AutoCloseable {
  private static final int THREADS = 2;
  private static final int CHUNKS = 4;
  private static final int CHUNK_LINES = 1024;
  private static final int CHUNK_BYTES = 1 << 17;

  /** Enough of a line to show that it is too long. */
  private static final int MOST_COPIED = LogLines.LONGEST + 1;

  private final Line cut = new Line();
  private final LogLines source;
  private final List<PatternSet> sets;
  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final Deque<CompletableFuture<Chunk>> ahead = new ArrayDeque<>();
  private @Nullable Chunk current;
  private int given;
  private boolean ended;

  private final class Chunk {
    final byte[] bytes = new byte[CHUNK_BYTES + MOST_COPIED];
    final List<Line> lines = new ArrayList<>();
    final Classifier classifier = new Classifier(sets);
    int size;

    Chunk classified() {
      for (int i = 0; i < size; i++) {
        classifier.classify(lines.get(i));
      }
      return this;
    }
  }

  ClassifiedLines(InputFile file, List<PatternSet> sets) {
    this.sets = sets;
    source = new LogLines(file, cut);
  }

  /** Null after the last. A line holds until the next call. */
  @Nullable Line next() {
    while (current == null || given == current.size) {
      if (!advance()) {
        return null;
      }
    }
    return current.lines.get(given++);
  }

  /** With the blank ones. Final after the last line, as is {@link #damaged}. */
  long count() {
    return cut.number;
  }

  boolean damaged() {
    return source.damaged();
  }

  @Override
  public void close() {
    threads.shutdownNow();
    source.close();
  }

  private boolean advance() {
    if (current != null && !ended) {
      send(current);
    }
    while (!ended && ahead.size() < CHUNKS) {
      send(new Chunk());
    }
    if (ahead.isEmpty()) {
      return false;
    }
    current = Futures.await(ahead.removeFirst());
    given = 0;
    return true;
  }

  private void send(Chunk chunk) {
    int size = 0;
    for (int used = 0; size < CHUNK_LINES && used <= CHUNK_BYTES; size++) {
      if (!source.next()) {
        ended = true;
        break;
      }
      if (size == chunk.lines.size()) {
        Line added = new Line();
        added.bytes = chunk.bytes;
        chunk.lines.add(added);
      }
      Line line = chunk.lines.get(size);
      int length = Math.min(cut.to - cut.from, MOST_COPIED);
      System.arraycopy(cut.bytes, cut.from, chunk.bytes, used, length);
      line.number = cut.number;
      line.from = used;
      used += length;
      line.to = used;
    }
    chunk.size = size;
    ahead.addLast(CompletableFuture.supplyAsync(chunk::classified, threads));
  }
}
