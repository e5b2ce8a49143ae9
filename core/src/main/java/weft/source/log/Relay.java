package weft.source.log;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import weft.table.Row;
import weft.table.RowSink;

/**
 * Reads on a second thread while the caller's stores, since the two take about as long. The real
 * sink is only ever used by the caller's thread.
 */
final class Relay implements RowSink {
  private static final int ROWS_AT_ONCE = 1024;
  private static final int WAITING = 8;

  /** False after the last. */
  private interface Delivery {
    boolean to(RowSink sink);
  }

  private final BlockingQueue<Delivery> deliveries = new ArrayBlockingQueue<>(WAITING);
  private List<Row> rows = new ArrayList<>(ROWS_AT_ONCE);

  private Relay() {}

  /** Returns when the reader has, and throws what it threw. */
  static void run(Consumer<RowSink> reader, RowSink sink) {
    Relay relay = new Relay();
    Thread thread = new Thread(() -> relay.feed(reader), "log reader");
    thread.setDaemon(true);
    thread.start();
    try {
      boolean more = true;
      while (more) {
        more = relay.deliveries.take().to(sink);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("reading was interrupted");
    } finally {
      thread.interrupt();
    }
  }

  private void feed(Consumer<RowSink> reader) {
    try {
      try {
        reader.accept(this);
        flush();
        send(sink -> false);
      } catch (RuntimeException | Error failure) {
        send(
            sink -> {
              throw failure;
            });
      }
    } catch (CancellationException callerHasLeft) {
      deliveries.clear();
    }
  }

  @Override
  public void add(Row row) {
    rows.add(row);
    if (rows.size() == ROWS_AT_ONCE) {
      flush();
    }
  }

  @Override
  public void warn(String message) {
    send(
        sink -> {
          sink.warn(message);
          return true;
        });
  }

  private void flush() {
    List<Row> full = rows;
    rows = new ArrayList<>(ROWS_AT_ONCE);
    send(
        sink -> {
          full.forEach(sink::add);
          return true;
        });
  }

  private void send(Delivery delivery) {
    try {
      deliveries.put(delivery);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}
