package weft.simulate;

import java.util.ArrayList;
import java.util.List;
import weft.scenario.Job;
import weft.scenario.Pattern;
import weft.scenario.Placement;
import weft.sim.Settings;
import weft.sim.Task;

/** Reads the jobs of a scenario. */
final class JobKeys {
  static final List<String> KEYS =
      List.of(
          "name",
          "pattern",
          "nodes",
          "hosts",
          "placement",
          "ranks_per_node",
          "size",
          "interval",
          "rate",
          "lane");

  private static final long USUAL_SIZE_BYTES = 512 << 10;
  private static final int MOST_RANKS_PER_NODE = 1024;
  private static final int LONGEST_NAME = 100;
  private static final long LONGEST_INTERVAL_NS = 86_400_000_000_000L;

  private final HostClaims claims;
  private final boolean hasServers;
  private final List<String> names = new ArrayList<>();

  JobKeys(HostClaims claims, boolean hasServers) {
    this.claims = claims;
    this.hasServers = hasServers;
  }

  Job read(Section section) {
    Pattern pattern = pattern(section.require("pattern", "\"pairs\""));
    HostClaims.Claim claim = claims.read(section, "nodes", Placement.Rule.RANDOM);
    Job job =
        new Job(
            section.get("name").map(this::name).orElseGet(() -> nameAfter(pattern)),
            pattern,
            claim.count(),
            section.get("ranks_per_node").map(e -> e.whole(1, MOST_RANKS_PER_NODE)).orElse(1),
            section.get("size").map(Entry::bytes).orElse(USUAL_SIZE_BYTES),
            section.get("interval").map(JobKeys::intervalNs).orElse(0L),
            claim.placement(),
            section.get("lane").map(e -> e.whole(0, Settings.MOST_LANES - 1)).orElse(0),
            section.get("rate").map(Entry::bytesPerSecond).orElse(Task.UNLIMITED));
    if (job.ranks() == 1 && !pattern.isIo()) {
      throw section.whole().mistake("one rank has nobody to talk to; give it 2 nodes or more");
    }
    if (job.bytesPerSecond() < job.ranksPerNode()) {
      throw section.whole().mistake("its rate leaves a rank less than 1B/s; raise it");
    }
    names.add(job.name());
    return job;
  }

  private Pattern pattern(Entry entry) {
    Pattern pattern = entry.oneOf(List.of(Pattern.values()), Pattern::label);
    if (pattern.isIo() && !hasServers) {
      throw entry.mistake(
          "'"
              + pattern.label()
              + "' needs storage servers; add servers = { count = 8 } at the top");
    }
    return pattern;
  }

  private String name(Entry entry) {
    String name = entry.text();
    if (name.isEmpty() || name.length() > LONGEST_NAME) {
      throw entry.mistake("choose a name of 1 to " + LONGEST_NAME + " characters");
    }
    if (names.contains(name)) {
      throw entry.mistake("another job is called " + Spelling.quoted(name) + "; rename one");
    }
    return name;
  }

  private String nameAfter(Pattern pattern) {
    String name = pattern.label();
    for (int number = 2; names.contains(name); number++) {
      name = pattern.label() + "-" + number;
    }
    return name;
  }

  private static long intervalNs(Entry entry) {
    long intervalNs = entry.nanoseconds();
    if (intervalNs > LONGEST_INTERVAL_NS) {
      throw entry.mistake("it is over a day; give a unit, as in \"500us\"");
    }
    return intervalNs;
  }
}
