package weft.perfetto;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.DeflaterOutputStream;
import weft.perfetto.Wire.Clock;
import weft.perfetto.Wire.Event;
import weft.perfetto.Wire.Packet;
import weft.perfetto.Wire.Task;
import weft.perfetto.Wire.Track;

/** The packets of a trace: tracks, counter values, and the sequences that slices are written on. */
final class TraceStream {
  /** Perfetto wants a compressed packet to stay under 512 KiB. */
  private static final int BATCH_BYTES = 256 << 10;

  /** Carries what needs no state, at absolute times. */
  private static final int PLAIN_SEQUENCE = 1;

  private final OutputStream out;
  private final boolean compressed;
  private final long originNs;
  private final Proto batch = new Proto();
  private final Proto packet = new Proto();
  private final Proto event = new Proto();
  private int sequences = PLAIN_SEQUENCE;
  private long counterValues;

  /**
   * No event is earlier than {@code originNs}. A compressed trace also times each slice from the
   * one before. A plain one does not: it stays readable by tools that know nothing of Perfetto's
   * clocks.
   */
  TraceStream(OutputStream out, boolean compressed, long originNs) {
    this.out = out;
    this.compressed = compressed;
    this.originNs = originNs;

    write(PLAIN_SEQUENCE, packet.varint(Packet.SEQUENCE_FLAGS, Packet.STATE_CLEARED));
  }

  /** The track's uuid is the pid. */
  void process(int pid, String name) {
    Proto process = new Proto().varint(Task.PID, pid).text(Task.PROCESS_NAME, name);
    describe(new Proto().varint(Track.UUID, pid).message(Track.PROCESS, process));
  }

  /** The track's uuid is the tid. */
  void thread(int pid, int tid, String name) {
    Proto thread =
        new Proto().varint(Task.PID, pid).varint(Task.TID, tid).text(Task.THREAD_NAME, name);
    describe(new Proto().varint(Track.UUID, tid).message(Track.THREAD, thread));
  }

  void group(int parent, int uuid, String name) {
    describe(child(parent, uuid, name));
  }

  /** The unit is in the name too, as not every version of Perfetto shows it otherwise. */
  void counter(int parent, int uuid, String name, String unit, String meaning) {
    Proto track = child(parent, uuid, name + " (" + unit + ")");
    if (!meaning.isEmpty()) {
      track.text(Track.DESCRIPTION, meaning);
    }
    describe(track.message(Track.COUNTER, new Proto().text(Wire.Counter.UNIT_NAME, unit)));
  }

  void counterValue(int uuid, long timeNs, double value) {
    event.varint(Event.TYPE, Event.COUNTER).varint(Event.TRACK_UUID, uuid);
    event.real(Event.DOUBLE_COUNTER_VALUE, value);
    write(
        PLAIN_SEQUENCE, packet.varint(Packet.TIMESTAMP, timeNs).message(Packet.TRACK_EVENT, event));
    counterValues++;
  }

  long counterValues() {
    return counterValues;
  }

  long originNs() {
    return originNs;
  }

  /** Starts a sequence whose events are on one track. */
  int newSequence(int track) {
    Proto defaults =
        new Proto().message(Wire.Defaults.TRACK_EVENT, event.varint(Event.TRACK_UUID, track));
    if (compressed) {
      defaults.varint(Wire.Defaults.TIMESTAMP_CLOCK_ID, Clock.OF_SEQUENCE);
      packet.message(
          Packet.CLOCK_SNAPSHOT,
          snapshot(clock(Clock.OF_SEQUENCE).varint(Clock.IS_INCREMENTAL, 1)));
    }
    packet.varint(Packet.SEQUENCE_FLAGS, Packet.STATE_CLEARED).message(Packet.DEFAULTS, defaults);
    write(++sequences, packet);
    return sequences;
  }

  /** As written on a sequence whose last event, or else the origin, was at {@code previousNs}. */
  long timestamp(long timeNs, long previousNs) {
    return compressed ? timeNs - previousNs : timeNs;
  }

  void write(int sequence, Proto content) {
    batch.message(Wire.Trace.PACKET, content.varint(Packet.SEQUENCE_ID, sequence));
    if (batch.size() >= BATCH_BYTES) {
      flush();
    }
  }

  void flush() {
    if (compressed && batch.size() > 0) {
      ByteArrayOutputStream deflated = new ByteArrayOutputStream();
      try (OutputStream deflater = new DeflaterOutputStream(deflated)) {
        batch.sendTo(deflater);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      Proto wrapper = new Proto().bytes(Packet.COMPRESSED_PACKETS, deflated.toByteArray());
      batch.message(Wire.Trace.PACKET, wrapper);
    }
    batch.sendTo(out);
  }

  private void describe(Proto track) {
    write(PLAIN_SEQUENCE, packet.message(Packet.TRACK_DESCRIPTOR, track));
  }

  private static Proto child(int parent, int uuid, String name) {
    return new Proto()
        .varint(Track.UUID, uuid)
        .varint(Track.PARENT_UUID, parent)
        .text(Track.NAME, name);
  }

  /** Ties a clock to BOOTTIME, which is the one that Perfetto keeps a trace on. */
  private Proto snapshot(Proto clock) {
    return new Proto()
        .message(Wire.Snapshot.CLOCKS, clock(Clock.BOOTTIME))
        .message(Wire.Snapshot.CLOCKS, clock);
  }

  private Proto clock(int id) {
    return new Proto().varint(Clock.ID, id).varint(Clock.TIMESTAMP, originNs);
  }
}
