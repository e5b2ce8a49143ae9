package weft.phases;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The senders and receivers of a matrix, by position, and which of their pairs can be seen. */
final class Parties {
  /** In place of an adapter's number: there is no such party, or nothing is known of it. */
  static final int ABSENT = -1;

  private final List<String> labels;
  private final int[] adapters;
  private final BitSet read;
  private final int vantage;

  /**
   * @param adapters equal for parties whose traffic with each other never crosses the wire
   * @param read the parties whose sends were read
   * @param vantage the only adapter whose traffic was seen, or {@link #ABSENT} if all were
   */
  Parties(List<String> labels, int[] adapters, BitSet read, int vantage) {
    this.vantage = vantage;
    this.labels = labels;
    this.adapters = adapters;
    this.read = read;
  }

  int size() {
    return adapters.length;
  }

  String label(int party) {
    return labels.get(party);
  }

  /** Whether silence from {@code src} to {@code dst} means that nothing was sent. */
  boolean observable(int src, int dst) {
    return read.get(src)
        && adapters[dst] != ABSENT
        && adapters[src] != adapters[dst]
        && (vantage == ABSENT || adapters[src] == vantage || adapters[dst] == vantage);
  }

  int[] senders() {
    return read.stream().toArray();
  }

  boolean isSample() {
    return IntStream.range(0, size()).anyMatch(at -> adapters[at] != ABSENT && !read.get(at));
  }

  /** Whether only the pairs of one adapter can be seen. */
  boolean hasVantage() {
    return vantage != ABSENT;
  }

  Parties readingOnly(BitSet senders) {
    return new Parties(labels, adapters, senders, vantage);
  }

  /** These parties alone, numbered from 0. */
  Parties only(int[] kept) {
    BitSet keptRead = new BitSet();
    IntStream.range(0, kept.length).filter(at -> read.get(kept[at])).forEach(keptRead::set);
    return new Parties(
        IntStream.of(kept).mapToObj(labels::get).toList(),
        IntStream.of(kept).map(party -> adapters[party]).toArray(),
        keptRead,
        vantage);
  }
}
