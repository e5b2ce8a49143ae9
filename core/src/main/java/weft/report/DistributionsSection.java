package weft.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import weft.run.Dataset;
import weft.traffic.Bucket;
import weft.traffic.Distribution;
import weft.traffic.MessageDistributions;
import weft.traffic.PacketDistributions;
import weft.traffic.Selection;
import weft.traffic.Slices;
import weft.units.Human;

/** Messages by size and gap, and packets by opcode, lane and service level, in slices of time. */
final class DistributionsSection implements Section {
  /** For each distribution. A cell takes up to about 25 bytes, and cuts may double them. */
  private static final int MAX_CELLS = 4000;

  private static final int MAX_COMMON_SIZES = 10;

  /** {@code commonSizes} are exact, and over the whole run. */
  record Distributions(
      Histogram<Long> sizes,
      List<Bucket<Long>> commonSizes,
      Histogram<Long> gapsNs,
      MessageDistributions.Doubts doubts,
      Histogram<String> opcodes,
      Histogram<Integer> lanes,
      Histogram<Integer> serviceLevels) {}

  /**
   * One distribution.
   *
   * @param cells runs of slice, position in {@code whole}, count and bytes
   * @param slicesNs see {@link Slicing#offsetsNs}
   */
  @SuppressWarnings("ArrayRecordComponent") // Only serialised.
  record Histogram<V>(List<Bucket<V>> whole, long[] cells, long[] slicesNs) {}

  private final Slicing slicing;

  DistributionsSection(Slicing slicing) {
    this.slicing = slicing;
  }

  @Override
  public Optional<Content> read(Dataset data, TimeBins bins) {
    MessageDistributions messages = new MessageDistributions(data, Selection.ALL);
    PacketDistributions packets = new PacketDistributions(data, Selection.ALL);
    Histogram<Long> sizes = histogram(messages.sizeClasses(), slicing::into);
    long packetBinNs = packets.binNs();
    IntFunction<Slices> wholeBins = count -> slicing.ofBins(packetBinNs, count);
    Histogram<String> opcodes = histogram(packets.opcodes(), wholeBins);
    if (sizes.whole().isEmpty() && opcodes.whole().isEmpty()) {
      return Optional.empty();
    }
    List<Bucket<Long>> common = commonest(messages.sizes());
    Distributions shown =
        new Distributions(
            sizes,
            common,
            histogram(messages.gapsNs(), slicing::into),
            messages.doubts(),
            opcodes,
            histogram(packets.lanes(), wholeBins),
            histogram(packets.serviceLevels(), wholeBins));
    List<Finding> findings =
        common.isEmpty() ? List.of() : List.of(finding(sizes.whole(), common.get(0)));
    return Optional.of(new Content("distributions", "Distributions", findings, shown));
  }

  private <V> Histogram<V> histogram(Distribution<V> distribution, IntFunction<Slices> into) {
    List<Bucket<V>> whole = distribution.list();
    if (whole.isEmpty()) {
      return new Histogram<>(whole, new long[0], new long[0]);
    }
    List<V> values = whole.stream().map(Bucket::value).toList();
    Slices slices = into.apply(Math.max(1, MAX_CELLS / values.size()));
    long[] cells =
        distribution.overTime(slices).stream()
            .flatMapToLong(
                b -> LongStream.of(b.slice(), values.indexOf(b.value()), b.count(), b.bytes()))
            .toArray();
    return new Histogram<>(whole, cells, slicing.offsetsNs(slices));
  }

  private static List<Bucket<Long>> commonest(Distribution<Long> sizes) {
    Comparator<Bucket<Long>> rarestFirst =
        Comparator.<Bucket<Long>>comparingLong(Bucket::count).thenComparing(Bucket::value);
    PriorityQueue<Bucket<Long>> kept = new PriorityQueue<>(rarestFirst);
    sizes.forEach(
        size -> {
          kept.add(size);
          if (kept.size() > MAX_COMMON_SIZES) {
            kept.remove();
          }
        });
    return kept.stream().sorted(rarestFirst.reversed()).toList();
  }

  private static Finding finding(List<Bucket<Long>> classes, Bucket<Long> commonest) {
    long count = sum(classes, Bucket::count);
    long bytes = sum(classes, Bucket::bytes);
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "%s carried %s.".formatted(Human.count(count, "message"), Human.bytes((double) bytes)));
    if (count > 1 && commonest.count() == count) {
      sentences.add("Each had " + Human.count(commonest.value()) + " B.");
    } else if (commonest.count() > 1) {
      sentences.add(
          "The commonest size was %s B, with %s of them."
              .formatted(
                  Human.count(commonest.value()), Human.share(commonest.count() / (double) count)));
    }
    List<Bucket<Long>> large = holdingHalfTheBytes(classes, bytes);
    if (2 * sum(large, Bucket::count) < count && bytes > 0) {
      sentences.add(
          "Those of %s or more were %s of the messages and %s of the bytes."
              .formatted(
                  Human.bytes(large.get(0).value().doubleValue()),
                  Human.share(sum(large, Bucket::count) / (double) count),
                  Human.share(sum(large, Bucket::bytes) / (double) bytes)));
    }
    return Finding.note(String.join(" ", sentences));
  }

  /** The fewest of the largest classes that do. */
  private static List<Bucket<Long>> holdingHalfTheBytes(List<Bucket<Long>> classes, long bytes) {
    int first = classes.size() - 1;
    while (sum(classes.subList(first, classes.size()), Bucket::bytes) < bytes / 2.0) {
      first--;
    }
    return classes.subList(first, classes.size());
  }

  private static long sum(List<Bucket<Long>> buckets, ToLongFunction<Bucket<Long>> amount) {
    return buckets.stream().mapToLong(amount).sum();
  }
}
