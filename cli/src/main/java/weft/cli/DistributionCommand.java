package weft.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.run.Dataset;
import weft.source.Detail;
import weft.table.Table;
import weft.table.TimeRange;
import weft.traffic.Bucket;
import weft.traffic.Distribution;
import weft.traffic.MessageDistributions;
import weft.traffic.PacketDistributions;
import weft.traffic.Selection;
import weft.traffic.Traffic;
import weft.units.Human;

@Command(
    name = "distribution",
    header = "Count messages by size or gap, or packets by opcode, lane or service level.",
    description = {
      "Example: weft distribution job.weft --by size",
      "",
      "size and gap count the messages of 'weft matrix'. A gap is the time since the sender's"
          + " previous message, rounded down to 1, 2 or 5 times a power of ten. opcode, lane and"
          + " service-level count the RDMA packets of a capture and their bytes on the wire."
    })
final class DistributionCommand implements Runnable {
  /** A table with more sizes than this shows powers of two. */
  private static final int MAX_SIZES_LISTED = 40;

  enum By {
    SIZE,
    OPCODE,
    LANE,
    SERVICE_LEVEL,
    GAP;

    String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = InputOptions.INPUT)
  private List<Path> paths;

  @Option(
      names = "--by",
      paramLabel = "WHAT",
      order = 1,
      converter = ByLabel.class,
      description = "size, opcode, lane, service-level or gap. Default: size.")
  private By by = By.SIZE;

  @Mixin private TrafficOptions traffic;
  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    boolean ofMessages = by == By.SIZE || by == By.GAP;
    if (!ofMessages && traffic.hasKind()) {
      throw new ParameterException(
          spec.commandLine(), "--kind is for messages, but --by " + by.label() + " counts packets");
    }
    try (Dataset data = input.open(paths, ofMessages ? Detail.ALL : Detail.PACKETS)) {
      Selection selection = traffic.selection(data, Selection.By.RANK);
      if (ofMessages && !selection.range().equals(TimeRange.ALL)) {
        traffic.warnIfTotalsAreCut(new Traffic(data, selection));
      }
      MessageDistributions messages = new MessageDistributions(data, selection);
      PacketDistributions packets = new PacketDistributions(data, selection);
      if (!ofMessages && !selection.range().equals(TimeRange.ALL) && packets.binNs() > 0) {
        warn(
            "packets are kept in bins of %s; each bin counts if it began between --from and --to"
                .formatted(Human.seconds(packets.binNs() / 1e9)));
      }
      switch (by) {
        case SIZE -> printSizes(messages);
        case GAP -> printGaps(messages);
        case OPCODE -> printPackets(data, packets.opcodes(), packets);
        case LANE -> printPackets(data, packets.lanes(), packets);
        case SERVICE_LEVEL -> printPackets(data, packets.serviceLevels(), packets);
      }
    }
  }

  private void printSizes(MessageDistributions messages) {
    long meanSized = messages.doubts().meanSized();
    if (meanSized > 0) {
      warn(
          "totals hold " + Human.count(meanSized, "message") + ", each counted at their mean size");
    }
    if (output.format() == Format.TABLE && hasMany(messages.sizes())) {
      print(messages.sizeClasses(), size -> size, DistributionCommand::sizeClass);
    } else {
      print(messages.sizes(), size -> size, size -> Human.count(size) + " B");
    }
  }

  private void printGaps(MessageDistributions messages) {
    long untimed = messages.doubts().untimed();
    if (untimed > 0) {
      warn("left out " + Human.count(untimed, "message") + " whose time of sending was not kept");
    }
    print(messages.gapsNs(), gapNs -> gapNs / 1e9, DistributionCommand::gapClass);
  }

  private <V> void printPackets(
      Dataset data, Distribution<V> distribution, PacketDistributions packets) {
    long without = count(packets.opcodes()) - count(distribution);
    if (data.count(Table.PACKET_STATS) == 0) {
      warn("--by " + by.label() + " needs a capture of RDMA packets, and this input has none");
    } else if (without > 0) {
      String reason =
          by == By.LANE ? "no lane, as RoCE has one only in a VLAN tag" : "no service level";
      warn("left out " + Human.count(without, "packet") + " with " + reason);
    }
    print(distribution, value -> value, String::valueOf);
  }

  private <V> void print(
      Distribution<V> distribution, Function<V, Object> plain, Function<V, String> readable) {
    List<Field<Bucket<V>>> fields =
        List.of(
            new Field<>(
                "value", row -> plain.apply(row.value()), row -> readable.apply(row.value())),
            Field.count("count", Bucket::count),
            Field.bytes("bytes", Bucket::bytes));
    output.stream(fields, distribution::forEach);
  }

  private void warn(String warning) {
    Remarks.warn(spec.commandLine().getErr(), warning);
  }

  private static boolean hasMany(Distribution<Long> sizes) {
    AtomicLong rows = new AtomicLong();
    sizes.forEach(bucket -> rows.incrementAndGet());
    return rows.get() > MAX_SIZES_LISTED;
  }

  private static long count(Distribution<?> packets) {
    return packets.list().stream().mapToLong(Bucket::count).sum();
  }

  private static String sizeClass(long least) {
    String from = Human.bytes((double) least);
    return least <= 1 ? from : from + " to <" + Human.bytes(2.0 * least);
  }

  private static String gapClass(long leastNs) {
    String from = Human.seconds(leastNs / 1e9);
    double step = Long.toString(leastNs).startsWith("2") ? 2.5 : 2;
    return leastNs == 0 ? from : from + " to <" + Human.seconds(step * leastNs / 1e9);
  }

  static final class ByLabel implements ITypeConverter<By> {
    @Override
    public By convert(String text) {
      return Stream.of(By.values())
          .filter(by -> by.label().equalsIgnoreCase(text.replace('_', '-')))
          .findFirst()
          .orElseThrow(
              () ->
                  new TypeConversionException(
                      "'" + text + "' is not size, opcode, lane, service-level or gap"));
    }
  }
}
