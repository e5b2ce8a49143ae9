package weft.source.capture.mpi;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.capture.CaptureFormat;
import weft.source.capture.mpi.Tables.Volume;

/** A Soft-RoCE capture (nanosecond pcap, untagged IPv4), and ways to make a worse one of it. */
final class Recording {
  @SuppressWarnings("ArrayRecordComponent") // Frames are never compared.
  private record Frame(long timeNs, int length, byte[] bytes) {}

  private static final long NS_PER_S = 1_000_000_000;
  private static final int FILE_HEADER_BYTES = 24;
  private static final int RECORD_HEADER_BYTES = 16;
  private static final int SOURCE_AT = 26;
  private static final int DESTINATION_AT = 30;
  private static final int OPCODE_AT = 42;
  private static final int UD_SEND = 0x64;

  private final byte[] header;
  private final List<Frame> frames;

  private Recording(byte[] header, List<Frame> frames) {
    this.header = header;
    this.frames = frames;
  }

  static Path fixtures() {
    try {
      return Path.of(Objects.requireNonNull(Recording.class.getResource("README.md")).toURI())
          .resolveSibling("");
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  static Recording of(Path folder, String name) {
    try (InputStream in = new InputFile(folder.resolve(name + ".pcap.gz")).open()) {
      byte[] header = in.readNBytes(FILE_HEADER_BYTES);
      ByteBuffer file = ByteBuffer.wrap(in.readAllBytes()).order(LITTLE_ENDIAN);
      List<Frame> frames = new ArrayList<>();
      while (file.hasRemaining()) {
        long timeNs = file.getInt() * NS_PER_S + file.getInt();
        byte[] bytes = new byte[file.getInt()];
        frames.add(new Frame(timeNs, file.getInt(), bytes));
        file.get(bytes);
      }
      return new Recording(header, frames);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The pairs on the wire, as Open MPI's monitoring counted them. */
  static Map<String, Volume> truth(Path folder, String name) throws IOException {
    Map<String, Volume> pairs = new TreeMap<>();
    for (String line : Files.readAllLines(folder.resolve(name + ".truth.tsv"))) {
      String[] cells = line.split("\t", -1);
      if (line.endsWith("\t1")) {
        Volume volume = new Volume(Long.parseLong(cells[2]), Long.parseLong(cells[3]));
        pairs.put(cells[0] + ">" + cells[1], volume);
      }
    }
    return pairs;
  }

  Recording snapped(int snap) {
    return edited(bytes -> Arrays.copyOf(bytes, Math.min(snap, bytes.length)));
  }

  /** Without connection management and UCX's datagrams. */
  Recording withoutSetup() {
    return with(
        frames.stream()
            .filter(frame -> frame.bytes.length <= OPCODE_AT || frame.bytes[OPCODE_AT] != UD_SEND));
  }

  /** The frames between two fractions of their number. */
  Recording part(double from, double to) {
    return with(frames.subList((int) (from * frames.size()), (int) (to * frames.size())).stream());
  }

  /** The frames to and from 10.77.0.{@code host}. */
  Recording seenBy(int host) {
    return with(
        frames.stream()
            .filter(f -> f.bytes[SOURCE_AT + 3] == host || f.bytes[DESTINATION_AT + 3] == host));
  }

  /** From 10.77.0.x to 10.77.{@code subnet}.x. */
  Recording inSubnet(int subnet) {
    return edited(
        bytes -> {
          byte[] moved = bytes.clone();
          moved[SOURCE_AT + 2] = (byte) subnet;
          moved[DESTINATION_AT + 2] = (byte) subnet;
          return moved;
        });
  }

  Recording followedBy(Recording next) {
    return mergedWith(next, frames.get(frames.size() - 1).timeNs + NS_PER_S);
  }

  Recording alongside(Recording other) {
    return mergedWith(other, frames.get(0).timeNs);
  }

  Tables read(Path scratch) throws IOException {
    Path file = Files.createTempFile(scratch, "edited", ".pcap");
    ByteBuffer out =
        ByteBuffer.allocate(
                header.length
                    + frames.stream().mapToInt(f -> RECORD_HEADER_BYTES + f.bytes.length).sum())
            .order(LITTLE_ENDIAN)
            .put(header);
    for (Frame frame : frames) {
      out.putInt((int) (frame.timeNs / NS_PER_S)).putInt((int) (frame.timeNs % NS_PER_S));
      out.putInt(frame.bytes.length).putInt(frame.length).put(frame.bytes);
    }
    Files.write(file, out.array());
    Tables tables = new Tables();
    new CaptureFormat(MessageLayer::new)
        .group(List.of(new InputFile(file)))
        .get(0)
        .read(HostClocks.AGREEING, tables);
    Files.delete(file);
    return tables;
  }

  private Recording mergedWith(Recording other, long startNs) {
    long shiftNs = startNs - other.frames.get(0).timeNs;
    Stream<Frame> shifted =
        other.frames.stream().map(f -> new Frame(f.timeNs + shiftNs, f.length, f.bytes));
    return with(
        Stream.concat(frames.stream(), shifted).sorted(Comparator.comparingLong(Frame::timeNs)));
  }

  private Recording edited(UnaryOperator<byte[]> edit) {
    return with(frames.stream().map(f -> new Frame(f.timeNs, f.length, edit.apply(f.bytes))));
  }

  private Recording with(Stream<Frame> kept) {
    return new Recording(header, kept.toList());
  }
}
