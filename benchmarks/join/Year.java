import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import weft.fabric.Channel;
import weft.fabric.Fabric;
import weft.fabric.FabricRows;
import weft.fabric.FatTree;
import weft.run.RunWriter;
import weft.table.EventRow;
import weft.table.JobNodeRow;
import weft.table.JobRow;
import weft.table.RowSink;

/**
 * Writes synthetic jobs and events on a fat-tree of 8,192 hosts. A million jobs take a year, and
 * keep it nearly full. Arguments: RUN EVENTS JOBS.
 */
public class Year {
  static final long START_NS = 1_735_689_600_000_000_000L;
  static final long BETWEEN_JOBS_NS = 365 * 86_400_000_000_000L / 1_000_000;
  static final Fabric FABRIC = FatTree.parse("fat-tree:radix=32");
  static final SplittableRandom RANDOM = new SplittableRandom(1);

  record Running(long endNs, int[] hosts) {}

  public static void main(String[] args) {
    try (RunWriter run = RunWriter.create(Path.of(args[0]), List.of(), Map.of(), false)) {
      run.addSource("synthetic", List.of(), "", sink -> {
        FabricRows.write(FABRIC, sink);
        jobs(Integer.parseInt(args[2]), sink);
        events(Long.parseLong(args[1]), Integer.parseInt(args[2]) * BETWEEN_JOBS_NS, sink);
      });
      run.commit();
    }
  }

  /** Of 2 to 2,048 hosts, each size half as common as the one before, and soon scattered. */
  static void jobs(int count, RowSink sink) {
    List<String> names = FABRIC.hosts();
    BitSet busy = new BitSet();
    PriorityQueue<Running> running = new PriorityQueue<>(Comparator.comparingLong(Running::endNs));
    for (int job = 0; job < count; job++) {
      long startNs = START_NS + job * BETWEEN_JOBS_NS;
      while (!running.isEmpty() && running.peek().endNs <= startNs) {
        for (int host : running.poll().hosts) {
          busy.clear(host);
        }
      }
      int wanted = 2 << Math.min(10, Long.numberOfTrailingZeros(RANDOM.nextLong()));
      int[] hosts = new int[Math.min(wanted, names.size() - busy.cardinality())];
      for (int i = 0, host = RANDOM.nextInt(names.size()); i < hosts.length; i++) {
        host = busy.nextClearBit(host) < names.size() ? busy.nextClearBit(host) : busy.nextClearBit(0);
        busy.set(hosts[i] = host);
        sink.add(new JobNodeRow("" + job, names.get(host)));
      }
      long endNs = startNs + (long) (3 * 3600e9 * Math.exp(0.5 * RANDOM.nextGaussian()));
      running.add(new Running(endNs, hosts));
      String user = "user" + RANDOM.nextInt(1000);
      String app = "app" + RANDOM.nextInt(200);
      sink.add(new JobRow("" + job, user, app, startNs, startNs, endNs, "COMPLETED", hosts.length));
    }
  }

  /** At any port of any switch or host, and in no order. */
  static void events(long count, long spanNs, RowSink sink) {
    for (long i = 0; i < count; i++) {
      Channel at = FABRIC.channels().get(RANDOM.nextInt(FABRIC.channels().size()));
      String node = FABRIC.nodeRow(at.node()).node();
      long timeNs = START_NS + RANDOM.nextLong(spanNs);
      sink.add(new EventRow(
          timeNs, node, at.port(), "congestion", "warning", 1, null, null, null, null, null, false));
    }
  }
}
