package weft.draft;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.fabric.Terminal;
import weft.hosts.HostList;
import weft.run.Dataset;
import weft.units.Dates;
import weft.units.Human;

/** Chooses what a draft holds of the jobs that ran at a moment. */
public final class Drafter {
  /** Each may take three tables, of the 1,000 that a scenario holds. */
  public static final int MOST_JOBS = 333;

  /** Likewise, of its 200,000 ranks. */
  private static final int MOST_HOSTS = 66_000;

  /** A job that moves less is hardly using the storage. */
  private static final double LEAST_BYTES_PER_SECOND = 1e5;

  private static final int LISTED = 8;

  private final SiteFabric site;
  private final Fabric fabric;
  private final long timeNs;
  private final Map<Terminal, String> servers = new LinkedHashMap<>();
  private final Map<String, List<MeasuredIo>> measured;
  private final List<PlacedJob> running;
  private final Map<String, List<String>> leftOut = new LinkedHashMap<>();

  private Drafter(Dataset data, SiteFabric site, long timeNs, List<String> serverNames) {
    this.site = site;
    this.timeNs = timeNs;
    fabric = site.opened().fabric();
    serverNames.forEach(name -> servers.putIfAbsent(server(name), name));
    running = PlacedJob.all(RunningJob.at(data, timeNs), fabric, List.copyOf(servers.keySet()));
    measured = MeasuredIo.at(data, timeNs);
  }

  /**
   * Drafts the scenario of one moment.
   *
   * @param servers the hosts that serve storage; at least one
   * @param mostJobs the largest so many are kept
   * @throws WeftException if no job of that moment can be simulated on the fabric
   */
  public static Draft draft(
      Dataset data, SiteFabric fabric, long timeNs, List<String> servers, int mostJobs) {
    return new Drafter(data, fabric, timeNs, servers).draft(mostJobs);
  }

  private Draft draft(int mostJobs) {
    List<PlacedJob> kept = keep(Math.min(mostJobs, MOST_JOBS));
    if (kept.isEmpty()) {
      throw new WeftException(
          "of the jobs that ran at %s none can be simulated: %s; choose another --at, or fabric"
              .formatted(Dates.iso(timeNs), String.join("; ", omissions())));
    }
    JobTables tables = new JobTables(fabric);
    boolean anyIo = kept.stream().anyMatch(job -> !io(job).isEmpty());
    for (PlacedJob job : kept) {
      if (job.hosts().size() > 1) {
        tables.addMessages(job);
      }
      io(job).forEach(io -> tables.addIo(job, io));
      if (!anyIo && job.equals(kept.get(0))) {
        tables.addAssumedWrites(job);
      }
    }
    TomlText toml = heading(kept.size());
    toml.append(tables.text());
    return new Draft(toml.toString(), warnings(kept));
  }

  private List<PlacedJob> keep(int mostJobs) {
    List<PlacedJob> kept = new ArrayList<>();
    int hosts = 0;
    for (PlacedJob job : running) {
      if (job.hosts().isEmpty()) {
        leaveOut(
            job, job.hasRealHosts() ? "with no host on the fabric" : "with no host list or room");
      } else if (job.hosts().size() == 1 && io(job).isEmpty()) {
        leaveOut(job, "with one host on the fabric and no I/O to speak of");
      } else if (kept.size() == mostJobs || hosts + job.hosts().size() > MOST_HOSTS) {
        leaveOut(job, "to keep the scenario small");
      } else {
        kept.add(job);
        hosts += job.hosts().size();
      }
    }
    return kept;
  }

  private TomlText heading(int jobs) {
    TomlText toml = new TomlText();
    toml.comment(
        "A draft from %s of the %s that ran at %s."
            .formatted(Human.count(jobs), Human.count(running.size(), "job"), Dates.iso(timeNs)));
    toml.comment(
        "Accounting does not tell how jobs communicate: correct what is marked 'assumed'.");
    toml.comment("For weft advise to move a job, give it nodes = N in place of its hosts.");
    omissions().forEach(omission -> toml.comment("Left out: " + omission + "."));
    site.opened().warnings().forEach(warning -> toml.comment("assumed: " + warning));
    toml.set("fabric", site.names());
    toml.set("routing", "static", "assumed: or \"adaptive\"");
    toml.table("[servers]");
    toml.set("hosts", HostList.compress(servers.values()));
    toml.comment("assumed: each takes data as fast as its link; if not, add drain = \"5GB/s\"");
    return toml;
  }

  private List<String> warnings(List<PlacedJob> kept) {
    List<String> warnings = new ArrayList<>(site.opened().warnings());
    omissions().forEach(omission -> warnings.add("left out " + omission));
    List<String> missing = running.stream().flatMap(j -> j.missing().stream()).distinct().toList();
    if (!missing.isEmpty()) {
      warnings.add(
          "the fabric lacks %s of the jobs, such as %s"
              .formatted(
                  Human.count(missing.size(), "host"),
                  missing.stream().sorted().findFirst().orElseThrow()));
    }
    long unlisted = kept.stream().filter(job -> !job.hasRealHosts()).count();
    if (unlisted > 0) {
      warnings.add(
          "free hosts stand in for " + Human.count(unlisted, "job") + " with no host list");
    }
    if (kept.get(0).hosts().size() == 1) {
      warnings.add("no job spans two hosts, so interference and advise have no MPI job to study");
    }
    return List.copyOf(warnings);
  }

  private List<MeasuredIo> io(PlacedJob job) {
    return measured.getOrDefault(job.job().id(), List.of()).stream()
        .filter(io -> io.bytesPerSecond() >= LEAST_BYTES_PER_SECOND)
        .toList();
  }

  private void leaveOut(PlacedJob job, String why) {
    leftOut.computeIfAbsent(why, first -> new ArrayList<>()).add(job.job().id());
  }

  private List<String> omissions() {
    List<String> omissions = new ArrayList<>();
    leftOut.forEach(
        (why, ids) ->
            omissions.add(
                "%s %s (%s%s)"
                    .formatted(
                        Human.count(ids.size(), "job"),
                        why,
                        String.join(", ", ids.subList(0, Math.min(LISTED, ids.size()))),
                        ids.size() > LISTED ? ", ..." : "")));
    return omissions;
  }

  private Terminal server(String name) {
    try {
      return fabric.terminal(name);
    } catch (WeftException e) {
      throw new WeftException("--servers: " + e.getMessage(), e);
    }
  }
}
