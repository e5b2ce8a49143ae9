package weft.source.jobs;

import static weft.source.StudyReading.quote;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weft.source.InputFile;
import weft.source.RowReading;
import weft.table.JobRow;

/** One pass over a trace in SWF, whose times count from its start, and where -1 means unknown. */
final class SwfReader {
  private static final int FIELDS = 18;
  private static final int ID = 0;
  private static final int SUBMIT = 1;
  private static final int WAIT = 2;
  private static final int RUN = 3;
  private static final int PROCESSORS = 4;
  private static final int REQUESTED_PROCESSORS = 7;
  private static final int STATUS = 10;
  private static final int USER = 11;
  private static final int EXECUTABLE = 13;
  private static final double MAX_SECONDS = 2e9;
  private static final Pattern HEADER = Pattern.compile(";\\s*(\\w+)\\s*:\\s*(\\d{1,10})\\b");

  private final RowReading reading;
  private final Consumer<JobRecord> records;
  private final Map<String, Long> header = new HashMap<>();

  SwfReader(RowReading reading, Consumer<JobRecord> records) {
    this.reading = reading;
    this.records = records;
  }

  void read(InputFile file) throws IOException {
    try (Lines lines = new Lines(file)) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        String text = line.strip();
        Matcher entry = HEADER.matcher(text);
        if (entry.lookingAt()) {
          header.put(entry.group(1).toLowerCase(Locale.ROOT), Long.valueOf(entry.group(2)));
        } else if (!text.isEmpty() && !text.startsWith(";") && !text.startsWith("#")) {
          add(text, lines.number());
        }
      }
    }
  }

  private void add(String text, long line) {
    String[] fields = StringUtils.split(text, null, FIELDS + 1);
    if (fields.length < FIELDS) {
      reading.skip(line, quote(text) + " has fewer than " + FIELDS + " fields");
      return;
    }
    // Status 2 to 4 marks the parts of a job that was checkpointed, which also has a whole record.
    if (fields[STATUS].length() == 1 && "234".contains(fields[STATUS])) {
      return;
    }
    JobRow job;
    try {
      job = job(fields);
    } catch (NumberFormatException | ArithmeticException e) {
      reading.skip(line, quote(text) + " has a field that is no time or count");
      return;
    }
    if (!header.containsKey("unixstarttime")) {
      reading.note("dated %s from 1970", line, "no header above it gives the UnixStartTime");
    }
    records.accept(new JobRecord(line, job, null, List::of));
  }

  private JobRow job(String[] fields) {
    long zeroNs = Math.multiplyExact(header.getOrDefault("unixstarttime", 0L), JobTimes.NS_PER_S);
    Long submitNs = later(zeroNs, fields[SUBMIT]);
    Long startNs = later(submitNs, fields[WAIT]);
    String state =
        switch (fields[STATUS]) {
          case "0" -> States.FAILED;
          case "1" -> States.COMPLETED;
          case "5" -> States.CANCELLED;
          default -> null;
        };
    return new JobRow(
        fields[ID],
        known(fields[USER]),
        known(fields[EXECUTABLE]),
        submitNs,
        startNs,
        later(startNs, fields[RUN]),
        state,
        nodes(fields));
  }

  /** SWF counts processors. A header with both totals tells how many a node has. */
  private @Nullable Integer nodes(String[] fields) {
    double processors = Double.parseDouble(fields[PROCESSORS]);
    processors = processors > 0 ? processors : Double.parseDouble(fields[REQUESTED_PROCESSORS]);
    long allNodes = Math.max(1, header.getOrDefault("maxnodes", Long.MAX_VALUE));
    long perNode = Math.max(1, header.getOrDefault("maxprocs", 0L) / allNodes);
    return processors > 0 ? Math.toIntExact((long) Math.ceil(processors / (double) perNode)) : null;
  }

  private static @Nullable Long later(@Nullable Long timeNs, String field) {
    double seconds = Double.parseDouble(field);
    if (!(seconds < MAX_SECONDS)) {
      throw new NumberFormatException();
    }
    return timeNs == null || seconds < 0
        ? null
        : Math.addExact(timeNs, Math.round(seconds * 1e6) * 1000);
  }

  private static @Nullable String known(String field) {
    return field.equals("-1") ? null : field;
  }
}
