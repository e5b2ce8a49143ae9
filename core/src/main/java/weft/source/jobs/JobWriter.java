package weft.source.jobs;

import java.io.IOException;
import java.util.LinkedHashSet;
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
 * read twice, so that only some 50 bytes a job are held.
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
  private final JobChoice choice = new JobChoice();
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
    if (choice.size() == MAX_RECORDS) {
      throw reading.failure(
          record.line(), "one file may hold %s jobs; split it".formatted(Human.count(MAX_RECORDS)));
    }
    choice.consider(record);
  }

  private void writeIfChosen(JobRecord record) {
    int index = seen++;
    if (!choice.counts(index)) {
      return;
    }
    JobRow job = record.job();
    String id = choice.id(index, record);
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
}
