package weft.report;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import weft.run.Dataset;
import weft.run.Manifest;
import weft.table.TimeRange;
import weft.units.Human;

/** What the report is about: the runs, their launch lines and their size. */
record Heading(String title, List<String> commands, List<Fact> facts) {
  private static final int MAX_RUNS_NAMED = 3;

  /** Times before this count from the start of a simulation, not from the epoch. */
  private static final Instant FIRST_REAL_DATE = Instant.parse("1980-01-01T00:00:00Z");

  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final String SIZE =
      """
      SELECT (SELECT count(rank) FROM endpoints),
        (SELECT count(host) FROM (SELECT host FROM endpoints UNION SELECT host FROM counters)),
        (SELECT coalesce(sum(calls), 0) FROM profile WHERE api <> 'region'),
        (SELECT coalesce(sum(packets), 0) FROM flows)
      """;

  record Fact(String name, String value) {}

  private record Size(long ranks, long hosts, long calls, long packets) {}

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
    return new Heading(title, commands, facts(data));
  }

  private static List<Fact> facts(Dataset data) {
    List<Fact> facts = new ArrayList<>();
    data.span().ifPresent(span -> addTimes(facts, span));
    Size size = data.list(Size.class, SIZE).get(0);
    addCount(facts, "Ranks", size.ranks());
    addCount(facts, "Hosts", size.hosts());
    addCount(facts, "Calls", size.calls());
    addCount(facts, "RDMA packets", size.packets());
    return facts;
  }

  private static void addTimes(List<Fact> facts, TimeRange span) {
    Instant start = Instant.EPOCH.plusNanos(span.startNs());
    if (start.isAfter(FIRST_REAL_DATE)) {
      facts.add(new Fact("Started", DATE.format(start)));
    }
    facts.add(new Fact("Duration", Human.seconds(span.durationNs() / 1e9)));
  }

  private static void addCount(List<Fact> facts, String name, long count) {
    if (count > 0) {
      facts.add(new Fact(name, Human.count(count)));
    }
  }
}
