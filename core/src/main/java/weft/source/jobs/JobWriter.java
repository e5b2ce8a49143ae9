package weft.source.jobs;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import weft.source.InputFile;
import weft.source.RowReading;
import weft.table.JobNodeRow;
import weft.table.JobRow;
import weft.table.RowSink;
import weft.units.Human;

/**
 * Writes the latest record of each job in a file, with its application and its hosts. The file is
 * read twice, so that only some 40 bytes a job are held.
 */
final class JobWriter {
  /** A reader of one file, which gives the same records each time. */
  interface Records {
    void read(RowReading reading, Consumer<JobRecord> records) throws IOException;
  }

  private static final int MAX_RECORDS = 8_000_000;

  private final AppRules apps;
  private final RowSink sink;
  private final RowReading reading;
  private final Choice choice = new Choice();
  private int seen;

  private JobWriter(InputFile file, AppRules apps, RowSink sink) {
    this.apps = apps;
    this.sink = sink;
    reading = new RowReading(file);
  }

  static void write(InputFile file, Records records, AppRules apps, RowSink sink) {
    JobWriter writer = new JobWriter(file, apps, sink);
    pass(records, new RowReading(file), writer::consider);
    pass(records, writer.reading, writer::writeIfChosen);
    writer.reading.finish(writer.seen > 0, sink::warn);
  }

  private static void pass(Records records, RowReading reading, Consumer<JobRecord> action) {
    try {
      records.read(reading, action);
    } catch (IOException e) {
      reading.breakOff(e);
    }
  }

  private void consider(JobRecord record) {
    if (choice.latestNs.size() == MAX_RECORDS) {
      throw reading.failure(
          record.line(), "one file may hold %s jobs; split it".formatted(Human.count(MAX_RECORDS)));
    }
    choice.consider(record);
  }

  private void writeIfChosen(JobRecord record) {
    int index = seen++;
    if (!choice.chosen.get(index)) {
      return;
    }
    JobRow job = record.job();
    String id = choice.qualified.get(index) ? Choice.qualifiedId(record) : job.job();
    Set<String> hosts = hosts(record);
    Integer nodes = job.nodes();
    if (!hosts.isEmpty() && (nodes == null || nodes == 0)) {
      nodes = hosts.size();
    }
    String app = job.app() == null ? null : apps.appOf(job.app());
    sink.add(
        new JobRow(
            id,
            job.userName(),
            app,
            job.submitNs(),
            job.startNs(),
            job.endNs(),
            job.state(),
            nodes));
    hosts.forEach(host -> sink.add(new JobNodeRow(id, host)));
  }

  private Set<String> hosts(JobRecord record) {
    try {
      return new LinkedHashSet<>(record.hosts().get());
    } catch (IllegalArgumentException e) {
      reading.note("left out the hosts of %s", record.line(), e.getMessage());
      return Set.of();
    }
  }

  /** Which records count, by their index in the file. Ids are known by a 64-bit hash. */
  private static final class Choice {
    private static final int NONE = -1;

    private final Long2IntOpenHashMap indexById = new Long2IntOpenHashMap();
    private final LongArrayList latestNs = new LongArrayList();
    private final IntArrayList clusters = new IntArrayList();
    private final BitSet chosen = new BitSet();

    /** Those whose id an earlier job has on another cluster. */
    private final BitSet qualified = new BitSet();

    static String qualifiedId(JobRecord record) {
      return record.job().job() + "@" + record.cluster();
    }

    void consider(JobRecord record) {
      int index = latestNs.size();
      latestNs.add(record.latestNs());
      clusters.add(Objects.hashCode(record.cluster()));
      long id = hash(record.job().job());
      int earlier = indexById.getOrDefault(id, NONE);
      if (earlier != NONE && clusters.getInt(earlier) != clusters.getInt(index)) {
        qualified.set(index);
        id = hash(qualifiedId(record));
        earlier = indexById.getOrDefault(id, NONE);
      }
      if (earlier == NONE || latestNs.getLong(earlier) <= record.latestNs()) {
        indexById.put(id, index);
        chosen.set(index);
        if (earlier != NONE) {
          chosen.clear(earlier);
        }
      }
    }

    private static long hash(String id) {
      long hash = id.length();
      for (int at = 0; at < id.length(); at++) {
        hash = HashCommon.murmurHash3(hash) + id.charAt(at);
      }
      return hash;
    }
  }
}
