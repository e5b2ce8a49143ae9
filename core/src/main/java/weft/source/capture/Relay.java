package weft.source.capture;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Connections;
import weft.source.capture.transport.UpperLayer;
import weft.table.RowSink;

/**
 * Runs an upper layer beside the reader, since the two take about equally long. Messages gather in
 * batches, which are used in turn. The layer gets one batch after another, in order, and so needs
 * no locks.
 */
final class Relay implements AutoCloseable {
  private static final int BATCH_SIZE = 2048;
  private static final int MOST_BATCHES = 16;

  private static final class Batch {
    final Piece[] messages = new Piece[BATCH_SIZE];
    int size;
    CompletableFuture<Void> taken = CompletableFuture.completedFuture(null);
  }

  private final UpperLayer upper;
  private final ExecutorService worker = Executors.newSingleThreadExecutor();
  private final Queue<Batch> handedOver = new ArrayDeque<>();
  private Batch filling = new Batch();
  private CompletableFuture<Void> allTaken = filling.taken;

  Relay(UpperLayer upper) {
    this.upper = upper;
  }

  /** Keeps the message, and gives in exchange one that the layer is done with, if there is one. */
  @Nullable Piece exchange(Piece message) {
    Piece spent = filling.messages[filling.size];
    filling.messages[filling.size++] = message;
    if (filling.size == BATCH_SIZE) {
      handOver();
    }
    return spent;
  }

  UpperLayer.Placement finish(Connections connections, RowSink sink) {
    await(allTaken);
    pass(filling);
    return upper.finish(connections, sink);
  }

  @Override
  public void close() {
    allTaken.exceptionally(failure -> null).join();
    worker.shutdown();
    upper.close();
  }

  private void handOver() {
    Batch full = filling;
    allTaken = allTaken.thenRunAsync(() -> pass(full), worker);
    full.taken = allTaken;
    handedOver.add(full);
    boolean reuse = handedOver.size() == MOST_BATCHES || handedOver.element().taken.isDone();
    filling = reuse ? handedOver.remove() : new Batch();
    await(filling.taken);
  }

  private void pass(Batch batch) {
    for (int i = 0; i < batch.size; i++) {
      upper.message(batch.messages[i]);
    }
    batch.size = 0;
  }

  private static void await(CompletableFuture<Void> work) {
    try {
      work.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }
}
