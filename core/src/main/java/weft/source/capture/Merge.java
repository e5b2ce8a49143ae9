package weft.source.capture;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import weft.source.InputFile;

/**
 * The frames of all files of a capture, decoded, on one clock and in the order of time, without the
 * packets that were captured before. A file is open only while its time lasts.
 */
final class Merge {
  private record Part(int index, InputFile file, long startNs, long shiftNs) {}

  private record Open(Part part, FrameReader reader) {
    long timeNs() {
      return Math.max(0, Math.min(reader.frame().timeNs + part.shiftNs(), Frame.LATEST_NS));
    }
  }

  private final Queue<Part> unopened;
  private final Sightings sightings;
  private final Damage damage;
  private final Decoder decoder = new Decoder();
  private final PriorityQueue<Open> open =
      new PriorityQueue<>(
          Comparator.comparingLong(Open::timeNs).thenComparingInt(file -> file.part().index()));

  private Merge(List<Part> parts, Sightings sightings, Damage damage) {
    this.unopened = new ArrayDeque<>(parts);
    this.sightings = sightings;
    this.damage = damage;
  }

  /** Several files are read through once here, to compare their clocks. */
  static Merge of(List<InputFile> files, Damage damage) {
    if (files.size() == 1) {
      return new Merge(List.of(new Part(0, files.get(0), 0, 0)), Sightings.ofOneHost(), damage);
    }
    List<Sample> samples =
        files.stream()
            .map(Sample::new)
            .sorted(
                Comparator.comparingLong(Sample::firstNs)
                    .thenComparingLong(Sample::lastNs)
                    .thenComparing(sample -> sample.file.path()))
            .toList();
    Clocks clocks = new Clocks(samples);
    List<Part> parts =
        IntStream.range(0, samples.size())
            .mapToObj(
                i ->
                    new Part(
                        i,
                        samples.get(i).file,
                        samples.get(i).firstNs() + clocks.shiftNs(i),
                        clocks.shiftNs(i)))
            .sorted(Comparator.comparingLong(Part::startNs))
            .toList();
    Sightings sightings =
        clocks.isOneSeries() ? Sightings.ofOneHost() : Sightings.ofHosts(clocks::follows);
    return new Merge(parts, sightings, damage);
  }

  void forEach(Consumer<Packet> action) {
    try {
      while (!open.isEmpty() || !unopened.isEmpty()) {
        if (open.isEmpty() || open.element().timeNs() >= nextStartNs()) {
          Part part = unopened.remove();
          Open file = new Open(part, new FrameReader(part.file(), damage));
          putBack(file, file.reader().next());
        } else {
          drain(open.remove(), action);
        }
      }
    } finally {
      open.forEach(file -> file.reader().close());
    }
  }

  /** Passes on the file's frames until another file has an earlier one. */
  private void drain(Open file, Consumer<Packet> action) {
    long untilNs =
        Math.min(nextStartNs(), open.isEmpty() ? Long.MAX_VALUE : open.element().timeNs());
    boolean more = true;
    try {
      do {
        Packet packet = decoder.decode(file.reader().frame());
        packet.timeNs = file.timeNs();
        boolean counted = packet.kind == Packet.Kind.RDMA || packet.kind == Packet.Kind.PAUSE;
        if (!counted || sightings.isNew(packet, file.part().index())) {
          action.accept(packet);
        }
        more = file.reader().next();
      } while (more && file.timeNs() < untilNs);
    } finally {
      putBack(file, more);
    }
  }

  private void putBack(Open file, boolean hasFrame) {
    if (hasFrame) {
      open.add(file);
    } else {
      file.reader().close();
    }
  }

  private long nextStartNs() {
    return unopened.isEmpty() ? Long.MAX_VALUE : unopened.element().startNs();
  }
}
