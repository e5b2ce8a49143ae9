package weft.cli;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.ShellWord;
import weft.run.Manifest;
import weft.run.RunSummary;
import weft.table.TimeRange;
import weft.tally.JobSummary;
import weft.tally.Program;
import weft.tally.Stop;
import weft.units.Human;

/** Words the lines of {@code weft info}. */
final class RunFacts {
  /** How many hosts, files or ranges of ranks a line for people lists. */
  static final int MAX_LISTED = 8;

  /**
   * One line.
   *
   * @param value in full, for CSV and JSON
   * @param readable for a table
   */
  record Fact(String run, String item, Object value, String readable) {}

  private final RunSummary run;
  private final List<Fact> facts = new ArrayList<>();

  private RunFacts(RunSummary run) {
    this.run = run;
  }

  static Stream<Fact> of(
      RunSummary run, List<JobSummary> allJobs, List<Program> allPrograms, List<Stop> allStops) {
    RunFacts lines = new RunFacts(run);
    lines.addOrigin(run.manifest());
    lines.addJobs(allJobs.stream().filter(job -> job.run().equals(run.name())).toList());
    lines.addPrograms(
        allPrograms.stream().filter(p -> p.run().equals(run.name())).map(Program::name).toList());
    lines.addExtent();
    lines.addContents();
    run.warnings().forEach(warning -> lines.add("warning", warning));
    lines.addStops(allStops.stream().filter(stop -> stop.run().equals(run.name())).toList());
    return lines.facts.stream();
  }

  /** A line for each stop, such as "ranks 0-2,5 stopped in MPI_Barrier". */
  static List<String> describe(List<Stop> stops, int maxRanges) {
    boolean severalJobs =
        stops.stream().filter(stop -> stop.ranks().size() > 0).map(Stop::job).distinct().count()
            > 1;
    return stops.stream()
        .map(
            stop ->
                who(stop, maxRanges)
                    + (severalJobs && stop.job() != null ? " of job " + stop.job() : "")
                    + (stop.call() == null
                        ? " stopped between calls"
                        : " stopped in " + stop.call()))
        .toList();
  }

  private void addOrigin(Manifest manifest) {
    if (!manifest.command().isEmpty()) {
      add(
          "command",
          manifest.command().stream().map(ShellWord::quoted).collect(Collectors.joining(" ")));
    }
    manifest.parameters().forEach((name, value) -> add("parameter." + name, value));
    add("created", manifest.created());
    addCount("format_version", manifest.formatVersion());
  }

  /** Several jobs get a line each, numbered as their sources are. */
  private void addJobs(List<JobSummary> jobs) {
    if (jobs.size() == 1) {
      JobSummary job = jobs.get(0);
      add("job", job.job());
      addIfKnown("job_user", job.user());
      addIfKnown("job_command", job.command());
      addIfKnown("job_end", date(job.endNs()));
    } else {
      jobs.forEach(job -> add("job." + job.source(), describe(job)));
    }
  }

  private static String describe(JobSummary job) {
    Long startNs = job.startNs();
    Long endNs = job.endNs();
    String duration =
        startNs == null || endNs == null ? null : Human.seconds((endNs - startNs) / 1e9);
    return Stream.of(
            job.job(), Human.count(job.ranks(), "rank"), date(startNs), duration, job.command())
        .filter(Objects::nonNull)
        .collect(Collectors.joining(", "));
  }

  private static @Nullable String date(@Nullable Long epochNs) {
    return epochNs == null ? null : Instant.EPOCH.plusNanos(epochNs).toString();
  }

  private void addPrograms(List<String> names) {
    if (!names.isEmpty()) {
      add("programs", String.join(",", names), some(names));
    }
  }

  private void addExtent() {
    TimeRange span = run.span();
    if (span != null) {
      add("start", Instant.EPOCH.plusNanos(span.startNs()).toString());
      double seconds = span.durationNs() / 1e9;
      add("duration_s", seconds, Human.seconds(seconds));
    }
    addCount("ranks", run.ranks());
    if (run.jobs().size() > 1) {
      add("jobs", String.join(",", run.jobs()), some(run.jobs()));
    }
    addCount("hosts", run.hosts().size());
    if (!run.hosts().isEmpty()) {
      add("host_names", String.join(",", run.hosts()), some(run.hosts()));
    }
  }

  private void addContents() {
    run.rows().forEach((table, rows) -> addCount("rows." + table.label(), rows));
    add("size_bytes", run.sizeBytes(), Human.bytes((double) run.sizeBytes()));
    for (Manifest.SourceEntry source : run.manifest().sources()) {
      String format = source.format() + (source.files().isEmpty() ? "" : ": ");
      add(
          "source." + source.id(),
          format + String.join(",", source.files()),
          format + some(source.files()));
    }
  }

  private void addStops(List<Stop> stops) {
    List<String> whole = describe(stops, Integer.MAX_VALUE);
    List<String> brief = describe(stops, MAX_LISTED);
    for (int i = 0; i < stops.size(); i++) {
      add("unfinished", whole.get(i), brief.get(i));
    }
  }

  private void addIfKnown(String item, @Nullable String text) {
    if (text != null) {
      add(item, text);
    }
  }

  private void addCount(String item, long count) {
    add(item, count, Human.count(count));
  }

  private void add(String item, String text) {
    add(item, text, text);
  }

  private void add(String item, Object value, String readable) {
    facts.add(new Fact(run.name(), item, value, readable));
  }

  private static String who(Stop stop, int maxRanges) {
    String others = stop.others() + (stop.others() == 1 ? " process" : " processes");
    if (stop.ranks().size() == 0) {
      return others + " without a rank";
    }
    return stop.ranks().describe(maxRanges)
        + (stop.others() > 0 ? " and " + others + " without a rank" : "");
  }

  /** The first few, and how many more there are. */
  static String some(List<String> names) {
    return names.size() <= MAX_LISTED
        ? String.join(", ", names)
        : "%s and %s more"
            .formatted(
                String.join(", ", names.subList(0, MAX_LISTED)),
                Human.count(names.size() - MAX_LISTED));
  }
}
