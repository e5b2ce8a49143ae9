package weft.source.strace;

import static weft.source.strace.Cursor.ABSENT;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.table.RowSink;

/**
 * What strace wrote under one name: a file, or with -ff a file for each thread.
 *
 * @param name without a thread's id or a compressor's suffix
 */
record Trace(String name, List<Glance> files, boolean filePerThread) {
  private static final Pattern NUMBERED = Pattern.compile("(.+)\\.(\\d{1,7})");

  static Trace of(Glance file) {
    return new Trace(nameOf(file), List.of(file), false);
  }

  static String nameOf(Glance file) {
    return String.valueOf(file.file.path().getFileName()).replaceFirst("\\.(gz|zst|xz)$", "");
  }

  /** The name before the number that ends it, or all of it. */
  static String stemOf(Glance file) {
    Matcher numbered = NUMBERED.matcher(nameOf(file));
    return numbered.matches() ? numbered.group(1) : nameOf(file);
  }

  static long numberOf(Glance file) {
    Matcher numbered = NUMBERED.matcher(nameOf(file));
    return numbered.matches() ? Long.parseLong(numbered.group(2)) : ABSENT;
  }

  boolean isDated() {
    return files.stream().anyMatch(Glance::isDated);
  }

  long startNs() {
    return files.stream().filter(Glance::isDated).mapToLong(Glance::startNs).min().orElse(ABSENT);
  }

  long endNs() {
    return files.stream().filter(Glance::isDated).mapToLong(Glance::endNs).max().orElse(ABSENT);
  }

  /**
   * Adds the calls to {@code totals}.
   *
   * @param rank takes all calls; without it, each process is an endpoint
   * @return those processes
   */
  List<TracedProcess> read(
      @Nullable TracedProcess rank,
      Totals totals,
      @Nullable RecorderCalls recorder,
      RowSink sink,
      Damage damage) {
    Tasks tasks = new Tasks(rank, filePerThread);
    TraceReader reader = new TraceReader(tasks, new Calls(tasks, totals, recorder), sink, damage);
    // Parents come before the threads that they start.
    files.stream()
        .sorted(
            Comparator.comparing((Glance file) -> !file.startsProgram)
                .thenComparingLong(file -> file.isDated() ? file.startNs() : Long.MAX_VALUE)
                .thenComparingLong(Trace::numberOf))
        .forEach(
            file ->
                reader.read(file.file, filePerThread ? numberOf(file) : ABSENT, file.midnightNs));
    return tasks.processes();
  }
}
