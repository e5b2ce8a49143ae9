package weft.source.counters;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import weft.WeftException;
import weft.catalog.UnseenLibrary;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.table.CounterRow;
import weft.table.RowSink;

/** Reads {@code HOST.counters}, whose layout is in {@code native/src/counters/counter_log.h}. */
public final class CounterLog {
  private static final int CHANNEL = 0;
  private static final int WARNING = 1;
  private static final int FIRST_READING = 2;

  private static final class Channel {
    final String device;
    final String name;
    long frame;
    long value;

    Channel(String device, String name) {
      this.device = device;
      this.name = name;
    }
  }

  private final HostClocks clocks;
  private final RowSink sink;
  private final Map<Long, Map<Long, Channel>> channelsBySampler = new HashMap<>();
  private long frame;
  private long skippedBytes;
  private long unnamedReadings;

  CounterLog(HostClocks clocks, RowSink sink) {
    this.clocks = clocks;
    this.sink = sink;
  }

  public static boolean recognizes(InputFile file) {
    return file.startsWith(Frames.MAGIC);
  }

  /** Adds the readings, on the aligned clock, and the sampler's warnings. */
  public static void read(InputFile file, HostClocks clocks, RowSink sink) {
    CounterLog log = new CounterLog(clocks, sink);
    try (InputStream in = file.open()) {
      log.readFrames(new Frames(in));
    } catch (EOFException e) {
      sink.warn(file.path().getFileName() + " is cut off; its later readings are missing");
    } catch (IOException e) {
      throw WeftException.cannot("read", file.path(), e);
    }
    if (log.skippedBytes > 0 || log.unnamedReadings > 0) {
      sink.warn(
          "%s is cut off or damaged; skipped %d bytes%s"
              .formatted(
                  file.path().getFileName(),
                  log.skippedBytes,
                  log.unnamedReadings == 0
                      ? ""
                      : " and " + log.unnamedReadings + " readings whose names were lost"));
    }
  }

  private void readFrames(Frames frames) throws IOException {
    for (ByteBuffer payload = frames.next(); payload != null; payload = frames.next()) {
      accept(payload);
    }
    skippedBytes += frames.skippedBytes();
  }

  void accept(ByteBuffer payload) {
    try {
      readFrame(payload);
    } catch (BufferUnderflowException e) {
      skippedBytes += payload.limit();
    }
  }

  private void readFrame(ByteBuffer payload) {
    frame++;
    Map<Long, Channel> channels =
        channelsBySampler.computeIfAbsent(payload.getLong(), sampler -> new HashMap<>());
    String host = text(payload);
    LongUnaryOperator clock = clocks.of(host);
    long timeNs = 0;
    while (payload.hasRemaining()) {
      long type = number(payload);
      if (type == CHANNEL) {
        channels.put(number(payload), new Channel(text(payload), text(payload)));
      } else if (type == WARNING) {
        sink.warn(text(payload));
      } else {
        timeNs += signed(payload);
        long change = signed(payload);
        Channel channel = channels.get(type - FIRST_READING);
        if (channel == null) {
          unnamedReadings++;
        } else if (channel.device.equals(UnseenLibrary.DEVICE)) {
          sink.warn(UnseenLibrary.warning(channel.name));
        } else {
          channel.value = (channel.frame == frame ? channel.value : 0) + change;
          channel.frame = frame;
          sink.add(
              new CounterRow(
                  host, channel.device, channel.name, clock.applyAsLong(timeNs), channel.value));
        }
      }
    }
  }

  private static long number(ByteBuffer in) {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }

  private static long signed(ByteBuffer in) {
    long zigzag = number(in);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  private static String text(ByteBuffer in) {
    long length = number(in);
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[(int) length];
    in.get(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
