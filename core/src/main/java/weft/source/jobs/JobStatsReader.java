package weft.source.jobs;

import static weft.source.StudyReading.quote;

import java.io.IOException;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weft.source.InputFile;
import weft.source.RowReading;
import weft.units.Dates;

/**
 * One pass over {@code job_stats}. It looks like YAML, but is not: ids are not always quoted, and
 * {@code lctl} and {@code clush} add lines and prefixes of their own.
 */
final class JobStatsReader {
  private static final Pattern TARGET =
      Pattern.compile("(?<![-\\w])([-\\w]+-(?:OST|MDT)\\p{XDigit}{4})\\W+job_stats");
  private static final Pattern SERVER =
      Pattern.compile("[-\\w.]+: (?=- job_id:|job_stats:|\\S+job_stats=|  \\w+:)");
  private static final Pattern SAMPLES = Pattern.compile("samples:\\s*(\\d{1,18})\\b");
  private static final Pattern BYTES =
      Pattern.compile("unit:\\s*bytes.*?\\bsum:\\s*(\\d{1,18})\\b");
  private static final Set<String> OTHER_TIMES = Set.of("start_time", "elapsed_time");

  /** One job's counts in one list of a target's jobs. */
  static final class Entry {
    /** Counts the file's lists, from 0. */
    final int list;

    /** Empty if the file does not name it. */
    final String target;

    final String job;
    final long line;

    /** When the job last used the target. */
    long activeNs = Long.MIN_VALUE;

    long reads;
    long readBytes;
    long writes;
    long writeBytes;
    long otherCalls;
    boolean ofMetadataServer;
    private boolean counted;

    private Entry(int list, String target, String job, long line) {
      this.list = list;
      this.target = target;
      this.job = job;
      this.line = line;
    }
  }

  private final Dates dates;
  private final RowReading reading;
  private final Consumer<Entry> entries;
  private int list;
  private String target = "";
  private String nextTarget = "";
  private @Nullable Entry entry;

  JobStatsReader(Dates dates, RowReading reading, Consumer<Entry> entries) {
    this.dates = dates;
    this.reading = reading;
    this.entries = entries;
  }

  void read(InputFile file) throws IOException {
    try (Lines lines = new Lines(file)) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        Matcher server = SERVER.matcher(line);
        add((server.lookingAt() ? line.substring(server.end()) : line).strip(), lines.number());
      }
      finishEntry();
    }
  }

  private void add(String text, long line) {
    String key = StringUtils.substringBefore(text, ':');
    String value = StringUtils.substringAfter(text, ':').strip();
    if (key.equals("- job_id")) {
      finishEntry();
      entry = new Entry(list, target, StringUtils.unwrap(value, '"'), line);
    } else if (text.contains("job_stats")) {
      openList(text);
    } else if (entry != null && (key.equals("snapshot_time") || value.startsWith("{"))) {
      try {
        count(entry, key, value);
      } catch (IllegalArgumentException e) {
        // Counts that are too low would pass for a restart from zero.
        reading.skip(line, e.getMessage() + ", and its job's entry with it");
        entry = null;
      }
    } else if (!isRemark(text) && !OTHER_TIMES.contains(key) && !value.startsWith("{")) {
      reading.skip(line, quote(text) + " is no part of job_stats");
    }
  }

  /** A script that takes dumps often prints the date between them. */
  private static boolean isRemark(String text) {
    return text.isEmpty() || "#=-".indexOf(text.charAt(0)) >= 0 || Dates.looksLike(text);
  }

  private void openList(String text) {
    finishEntry();
    Matcher named = TARGET.matcher(text);
    if (named.find()) {
      nextTarget = named.group(1);
    }
    list++;
    target = nextTarget;
    if (text.endsWith("job_stats:")) {
      nextTarget = "";
    }
  }

  private void count(Entry into, String key, String value) {
    if (key.equals("snapshot_time")) {
      into.activeNs = dates.nanos(StringUtils.substringBefore(value, " sec"));
      return;
    }
    Matcher samples = SAMPLES.matcher(value);
    if (!samples.find() || !value.endsWith("}")) {
      throw new IllegalArgumentException(quote(key + ": " + value) + " is damaged");
    }
    long calls = Long.parseLong(samples.group(1));
    into.counted = true;
    into.ofMetadataServer |= key.equals("open");
    if (!key.startsWith("read") && !key.startsWith("write")) {
      into.otherCalls += calls;
      return;
    }
    // Once "read" counted bytes. Now "read_bytes" does, and "read" counts the same calls' time.
    Matcher bytes = BYTES.matcher(value);
    if (!bytes.find()) {
      return;
    }
    if (key.startsWith("read")) {
      into.reads = calls;
      into.readBytes = Long.parseLong(bytes.group(1));
    } else {
      into.writes = calls;
      into.writeBytes = Long.parseLong(bytes.group(1));
    }
  }

  private void finishEntry() {
    if (entry != null && entry.counted && entry.activeNs != Long.MIN_VALUE) {
      entries.accept(entry);
    } else if (entry != null) {
      reading.skip(entry.line, "the entry of " + quote(entry.job) + " has no time or no counts");
    }
    entry = null;
  }
}
