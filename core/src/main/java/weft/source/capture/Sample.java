package weft.source.capture;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import weft.source.InputFile;

/**
 * A file's times, and a few of its packets for finding them again in other files. Of each route it
 * keeps the packets with the lowest fingerprints, so two files that saw the same traffic keep the
 * same ones.
 */
final class Sample {
  interface Visitor {
    void visit(long route, long fingerprint, long timeNs);
  }

  private static final int PER_ROUTE = 32;

  /** Sorted by fingerprint. A packet that was resent has the time of its first sighting. */
  private static final class Lowest {
    long[] fingerprints = {};
    long[] timesNs = {};

    boolean wouldKeep(long fingerprint) {
      return fingerprints.length < PER_ROUTE || fingerprint <= fingerprints[PER_ROUTE - 1];
    }

    void offer(long fingerprint, long timeNs) {
      int at = wouldKeep(fingerprint) ? -Arrays.binarySearch(fingerprints, fingerprint) - 1 : -1;
      if (at < 0) {
        return;
      }
      if (fingerprints.length < PER_ROUTE) {
        fingerprints = Arrays.copyOf(fingerprints, fingerprints.length + 1);
        timesNs = Arrays.copyOf(timesNs, timesNs.length + 1);
      }
      System.arraycopy(fingerprints, at, fingerprints, at + 1, fingerprints.length - at - 1);
      System.arraycopy(timesNs, at, timesNs, at + 1, timesNs.length - at - 1);
      fingerprints[at] = fingerprint;
      timesNs[at] = timeNs;
    }
  }

  final InputFile file;
  private final Long2ObjectOpenHashMap<Lowest> routes = new Long2ObjectOpenHashMap<>();
  private long firstNs = Frame.LATEST_NS;
  private long lastNs;

  /** Reads the whole file. Its damage is reported when it is read again. */
  Sample(InputFile file) {
    this.file = file;
    Decoder decoder = new Decoder();
    try (FrameReader reader = new FrameReader(file, new Damage())) {
      while (reader.next()) {
        add(decoder.decode(reader.frame()));
      }
    }
  }

  long firstNs() {
    return firstNs;
  }

  long lastNs() {
    return lastNs;
  }

  int size() {
    return routes.values().stream().mapToInt(lowest -> lowest.fingerprints.length).sum();
  }

  void forEach(Visitor visitor) {
    for (var entry : routes.long2ObjectEntrySet()) {
      Lowest lowest = entry.getValue();
      for (int i = 0; i < lowest.fingerprints.length; i++) {
        visitor.visit(entry.getLongKey(), lowest.fingerprints[i], lowest.timesNs[i]);
      }
    }
  }

  /** Whether this packet would be in the sample, had the file seen it at this time. */
  boolean wouldKeep(long route, long fingerprint, long timeNs) {
    Lowest lowest = routes.get(route);
    return lowest != null && lowest.wouldKeep(fingerprint) && timeNs >= firstNs && timeNs <= lastNs;
  }

  private void add(Packet packet) {
    firstNs = Math.min(firstNs, packet.timeNs);
    lastNs = Math.max(lastNs, packet.timeNs);
    if (packet.kind == Packet.Kind.RDMA) {
      routes
          .computeIfAbsent(packet.route(), route -> new Lowest())
          .offer(packet.fingerprint(), packet.timeNs);
    }
  }
}
