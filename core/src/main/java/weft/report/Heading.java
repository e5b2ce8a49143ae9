package weft.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.run.Manifest;
import weft.scaling.Measured;
import weft.scaling.Point;
import weft.scaling.Study;
import weft.table.Table;
import weft.table.TimeRange;
import weft.units.Human;

/** What the report is about: the runs, their launch lines and their size. */
record Heading(String title, List<String> commands, List<Fact> facts) {
  private static final int MAX_RUNS_NAMED = 3;
  private static final int MAX_PARAMETERS_NAMED = 6;
  private static final int MAX_VALUES_NAMED = 8;

  private static final String SIZE =
      """
      SELECT (SELECT count(rank) FROM endpoints),
        (SELECT count(host) FROM (
          SELECT host FROM endpoints UNION SELECT host FROM counters
          EXCEPT SELECT node FROM nodes WHERE kind = 'switch')),
        (SELECT coalesce(sum(calls), 0) FROM profile WHERE api <> 'region'),
        (SELECT coalesce(sum(packets), 0) FROM flows)
      """;

  private static final String LOGS =
      """
      SELECT least(e.first, j.first), greatest(e.last, j.last), events, jobs, users,
        (SELECT count(DISTINCT host) FROM job_nodes)
      FROM (SELECT min(time_ns) AS first, max(time_ns) AS last, count(*) AS events FROM events) e,
        (SELECT min(start_ns) AS first, greatest(max(start_ns), max(end_ns)) AS last,
          count(*) AS jobs, count(DISTINCT user_name) AS users FROM jobs) j
      """;

  private static final String SYNTHETIC =
      "SELECT 1 FROM events WHERE starts_with(text, 'synthetic: ') LIMIT 1";

  record Fact(String name, String value) {}

  private record Size(long ranks, long hosts, long calls, long packets) {}

  private record Logs(
      @Nullable Long firstNs,
      @Nullable Long lastNs,
      long events,
      long jobs,
      long users,
      long hosts) {}

  /** Whether the data tells of a machine, by its events and jobs, and not of one program. */
  static boolean isOfLogs(Dataset data) {
    return data.count(Table.ENDPOINTS) + data.count(Table.PROFILE) == 0
        && data.count(Table.EVENTS) + data.count(Table.JOBS) > 0;
  }

  static Heading of(Dataset data) {
    List<Manifest> runs = data.manifests();
    String title =
        runs.size() > MAX_RUNS_NAMED
            ? Human.count(runs.size(), "run")
            : runs.stream().map(Manifest::name).collect(Collectors.joining(", "));
    List<String> commands =
        runs.stream()
            .map(run -> String.join(" ", run.command()))
            .filter(command -> !command.isEmpty())
            .distinct()
            .limit(MAX_RUNS_NAMED)
            .toList();
    if (isOfLogs(data)) {
      String subject =
          data.count(Table.EVENTS) == 0
              ? "Jobs"
              : data.count(Table.JOBS) == 0 ? "Fabric events" : "Fabric events and jobs";
      return new Heading(subject + ": " + title, commands, logFacts(data));
    }
    return new Heading(title, commands, facts(data));
  }

  /** Ranks, hosts and durations of several jobs do not add up, so it gives the study's size. */
  static Heading ofStudy(Dataset data, Study study) {
    List<Manifest> runs = data.manifests();
    List<Fact> facts = new ArrayList<>();
    if (runs.size() > 1) {
      addCount(facts, "Runs", runs.size());
    } else if (runs.get(0).sources().size() > 1) {
      addCount(facts, "Inputs", runs.get(0).sources().size());
    }
    study.parameters().modelled().stream()
        .limit(MAX_PARAMETERS_NAMED)
        .forEach(name -> facts.add(new Fact(name, values(study, name))));
    study.parameters().fixed().values().entrySet().stream()
        .limit(MAX_PARAMETERS_NAMED)
        .forEach(fixed -> facts.add(new Fact(fixed.getKey(), Point.text(fixed.getValue()))));
    List<Measured> series = study.series();
    addCount(facts, "Call paths", series.stream().map(s -> s.name().callpath()).distinct().count());
    addCount(facts, "Models", series.size());
    List<String> command =
        runs.stream()
            .map(run -> String.join(" ", run.command()))
            .filter(line -> !line.isEmpty())
            .limit(1)
            .map(line -> runs.size() > 1 ? "For example: " + line : line)
            .toList();
    String title = runs.size() > 1 ? "Scaling study" : "Scaling study: " + runs.get(0).name();
    return new Heading(title, command, facts);
  }

  private static String values(Study study, String parameter) {
    List<String> values =
        study.series().stream()
            .map(Measured::series)
            .filter(series -> series.parameters().contains(parameter))
            .flatMap(series -> series.coordinates(series.parameters().indexOf(parameter)).stream())
            .distinct()
            .sorted()
            .map(Point::text)
            .toList();
    return values.size() <= MAX_VALUES_NAMED
        ? String.join(", ", values)
        : "%s to %s (%s)"
            .formatted(
                values.get(0), values.get(values.size() - 1), Human.count(values.size(), "value"));
  }

  private static List<Fact> logFacts(Dataset data) {
    List<Fact> facts = new ArrayList<>();
    if (isSynthetic(data) || !data.list(Integer.class, SYNTHETIC).isEmpty()) {
      facts.add(new Fact("Data", "Synthetic"));
    }
    Logs logs = data.list(Logs.class, LOGS).get(0);
    if (logs.firstNs != null && logs.lastNs != null && Calendar.isDate(logs.firstNs)) {
      String first = Calendar.minute(logs.firstNs);
      String last = Calendar.minute(logs.lastNs);
      facts.add(new Fact(first.equals(last) ? "At" : "From", first));
      if (!first.equals(last)) {
        facts.add(new Fact("To", last));
      }
    }
    addCount(facts, "Event records", logs.events);
    addCount(facts, "Jobs", logs.jobs);
    addCount(facts, "Users", logs.users);
    addCount(facts, "Hosts with jobs", logs.hosts);
    return facts;
  }

  private static boolean isSynthetic(Dataset data) {
    return data.manifests().stream().anyMatch(Manifest::simulated);
  }

  private static List<Fact> facts(Dataset data) {
    List<Fact> facts = new ArrayList<>();
    if (isSynthetic(data)) {
      facts.add(new Fact("Data", "Synthetic"));
    }
    data.span().ifPresent(span -> addTimes(facts, span));
    Size size = data.list(Size.class, SIZE).get(0);
    addCount(facts, "Ranks", size.ranks());
    addCount(facts, "Hosts", size.hosts());
    addCount(facts, "Calls", size.calls());
    addCount(facts, "RDMA packets", size.packets());
    return facts;
  }

  private static void addTimes(List<Fact> facts, TimeRange span) {
    if (Calendar.isDate(span.startNs())) {
      facts.add(new Fact("Started", Calendar.minute(span.startNs())));
    }
    facts.add(new Fact("Duration", Human.duration(span.durationNs() / 1e9)));
  }

  private static void addCount(List<Fact> facts, String name, long count) {
    if (count > 0) {
      facts.add(new Fact(name, Human.count(count)));
    }
  }
}
