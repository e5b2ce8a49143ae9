package weft.simulate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tomlj.TomlTable;
import weft.fabric.Fabric;
import weft.fabric.FatTree;
import weft.scenario.Job;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.scenario.Servers;
import weft.scenario.Window;
import weft.sim.Task;
import weft.topology.OpenFabric;

/**
 * A scenario as its TOML file gives it. docs/simulator.md lists the keys.
 *
 * @param warnings what was skipped or is in doubt, for the user
 */
public record ScenarioFile(Path path, Scenario scenario, List<String> warnings) {
  private static final List<String> KEYS =
      List.of(
          "fabric",
          "servers",
          "jobs",
          "seed",
          "routing",
          "duration",
          "warm_up",
          "packet",
          "header",
          "buffer",
          "lanes",
          "switch_delay",
          "host_delay",
          "drain",
          "local_rate");
  private static final List<String> SERVER_KEYS = List.of("count", "placement", "hosts", "drain");
  private static final String A_JOB = "[{ pattern = \"pairs\", nodes = 16 }]";
  private static final int MOST_JOBS = 1000;
  private static final long LONGEST_NS = 7 * 86_400_000_000_000L;

  /**
   * Reads and checks it.
   *
   * @throws weft.WeftException with the line of the first mistake, or of what makes it too large
   */
  public static ScenarioFile read(Path path) {
    Section top = Section.read(new TextInput(path), "scenario", KEYS);
    OpenFabric opened = fabric(top.require("fabric", "\"fat-tree:radix=16,pods=4\""), path);
    List<String> warnings = new ArrayList<>(opened.warnings());
    Fabric fabric = opened.fabric();
    HostClaims claims = new HostClaims(fabric);
    Servers servers = top.get("servers").map(e -> servers(top, e, claims)).orElse(Servers.NONE);
    List<Entry> tables = jobTables(top);
    JobKeys keys = new JobKeys(claims, servers.count() > 0);
    List<Job> jobs = tables.stream().map(e -> keys.read(top.inner(e, JobKeys.KEYS))).toList();
    claims.checkRoom();

    int lanes = 1 + jobs.stream().mapToInt(Job::lane).max().orElse(0);
    Scenario scenario =
        windowed(
            top,
            new Scenario(fabric, NetworkKeys.read(top, lanes), servers, jobs, null, drain(top)));
    Effort effort = new Effort(scenario);
    effort
        .objection()
        .ifPresent(
            remark -> {
              throw tables.get(remark.job()).mistake(remark.text());
            });
    effort.warning().ifPresent(r -> warnings.add(tables.get(r.job()).about(r.text())));
    return new ScenarioFile(path, scenario, List.copyOf(warnings));
  }

  /** The same file with another seed, or whatever else an option overrides. */
  public ScenarioFile with(Scenario changed) {
    return new ScenarioFile(path, changed, warnings);
  }

  /** Its files are named from the scenario's own folder. */
  static OpenFabric fabric(Entry entry, Path scenario) {
    List<String> names =
        entry.items().stream().map(item -> item.parsed(name -> located(name, scenario))).toList();
    return entry.placing(() -> OpenFabric.of(names));
  }

  private static String located(String name, Path scenario) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("it is empty; name a file, or a fat-tree:radix=16");
    }
    return FatTree.isSpec(name) ? name : scenario.resolveSibling(name).toString();
  }

  private static List<Entry> jobTables(Section top) {
    Entry jobs = top.require("jobs", A_JOB);
    List<Entry> tables = jobs.items();
    if (tables.isEmpty() || tables.size() > MOST_JOBS) {
      throw jobs.mistake("give 1 to 1,000 jobs, as in " + A_JOB);
    }
    return tables;
  }

  /** A table, or for short a count or a host list. */
  private static Servers servers(Section top, Entry entry, HostClaims claims) {
    Placement.Rule usual = Placement.Rule.OWN_LEAVES;
    if (entry.value() instanceof TomlTable) {
      Section section = top.inner(entry, SERVER_KEYS);
      HostClaims.Claim claim = claims.read(section, "count", usual);
      return new Servers(claim.count(), claim.placement(), drain(section));
    }
    HostClaims.Claim claim =
        entry.value() instanceof Long ? claims.counted(entry, usual) : claims.listed(entry);
    return new Servers(claim.count(), claim.placement(), Task.UNLIMITED);
  }

  private static double drain(Section section) {
    return section.get("drain").map(Entry::bytesPerSecond).orElse(Task.UNLIMITED);
  }

  private static Scenario windowed(Section top, Scenario scenario) {
    Optional<Long> warmUpNs = top.get("warm_up").map(entry -> spanNs(entry, 0));
    Optional<Long> durationNs = top.get("duration").map(entry -> spanNs(entry, 1));
    if (warmUpNs.isEmpty() && durationNs.isEmpty()) {
      return scenario;
    }
    Window usual = Window.suiting(scenario);
    long startNs = warmUpNs.orElse(usual.startNs());
    return scenario.withWindow(
        new Window(startNs, startNs + durationNs.orElse(usual.durationNs())));
  }

  private static long spanNs(Entry entry, long leastNs) {
    long spanNs = entry.nanoseconds();
    if (spanNs < leastNs || spanNs > LONGEST_NS) {
      throw entry.mistake("choose a time from " + leastNs + " ns to a week, such as \"2ms\"");
    }
    return spanNs;
  }
}
