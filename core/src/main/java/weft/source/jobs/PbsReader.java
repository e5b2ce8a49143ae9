package weft.source.jobs;

import static weft.source.StudyReading.quote;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.RowReading;
import weft.units.Dates;

/** One pass over lines of {@code DATE;TYPE;JOB;key=value ...}. It holds the unfinished jobs. */
final class PbsReader {
  private static final Pattern RECORD =
      Pattern.compile("\\s*(\\d[-\\d/.]{7,9}[ T][\\d:.]{5,15});([A-Za-z]);([^;\\s]+);");

  /** The other types concern licences, reservations, checkpoints and changes to a job. */
  private static final String OF_JOBS = "QSERDA";

  private final Dates dates;
  private final RowReading reading;
  private final Consumer<JobRecord> records;
  private final Map<String, PbsJob> unfinished = new LinkedHashMap<>();

  PbsReader(LogHints hints, RowReading reading, Consumer<JobRecord> records) {
    dates =
        hints.dates().with(Objects.requireNonNullElse(hints.dateOrder(), Dates.Order.MONTH_FIRST));
    this.reading = reading;
    this.records = records;
  }

  static boolean isRecord(String line) {
    Matcher record = RECORD.matcher(line);
    return record.lookingAt() && line.indexOf('=', record.end()) > 0;
  }

  void read(InputFile file) throws IOException {
    try (Lines lines = new Lines(file)) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (!line.isBlank() && !line.startsWith("#")) {
          add(line, lines.number());
        }
      }
    } finally {
      unfinished.values().forEach(job -> records.accept(job.record()));
    }
  }

  private void add(String line, long number) {
    Matcher record = RECORD.matcher(line);
    if (!record.lookingAt()) {
      reading.skip(number, quote(line) + " is not DATE;TYPE;JOB;key=value");
      return;
    }
    char type = record.group(2).charAt(0);
    String id = record.group(3);
    // An array as a whole has no hosts; its tasks have records of their own.
    if (OF_JOBS.indexOf(type) < 0 || id.contains("[]")) {
      return;
    }
    PbsJob job = unfinished.get(id);
    job = job == null ? new PbsJob(id) : job;
    LongSupplier loggedNs = () -> dates.nanos(record.group(1));
    try {
      job.update(type, number, attributes(line, record.end()), loggedNs);
    } catch (IllegalArgumentException e) {
      reading.skip(number, e.getMessage());
      return;
    }
    if (job.hasEnded()) {
      unfinished.remove(id);
      records.accept(job.record());
    } else {
      unfinished.put(id, job);
    }
  }

  /** A value in quotes may hold blanks. Words without a key are passed over. */
  private static Map<String, String> attributes(String line, int from) {
    Map<String, String> attributes = new HashMap<>();
    int at = from;
    for (int equals = line.indexOf('=', at); equals >= 0; equals = line.indexOf('=', at)) {
      String key = line.substring(at, equals);
      key = key.substring(key.lastIndexOf(' ') + 1);
      boolean quoted = line.startsWith("\"", equals + 1) || line.startsWith("'", equals + 1);
      int closing = quoted ? line.indexOf(line.charAt(equals + 1), equals + 2) : -1;
      int end = closing >= 0 ? closing : line.indexOf(' ', equals);
      at = end < 0 ? line.length() : end;
      attributes.putIfAbsent(key, line.substring(equals + (closing >= 0 ? 2 : 1), at));
    }
    return attributes;
  }
}
