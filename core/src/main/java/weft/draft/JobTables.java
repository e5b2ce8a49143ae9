package weft.draft;

import java.util.HashSet;
import java.util.Set;
import weft.fabric.Fabric;
import weft.hosts.HostList;
import weft.units.Dates;
import weft.units.Human;

/** The {@code [[jobs]]} of a draft: one table for a job's messages, and others for its I/O. */
final class JobTables {
  private static final long SMALLEST_REQUEST = 4 << 10;
  private static final long LARGEST_REQUEST = 4 << 20;
  private static final double LONGEST_PAUSE_S = 86_400;

  // With a suffix, these stay within a scenario's 100 characters for a name.
  private static final int LONGEST_APP = 48;
  private static final int LONGEST_ID = 36;

  private final Fabric fabric;
  private final TomlText toml = new TomlText();
  private final Set<String> names = new HashSet<>();

  JobTables(Fabric fabric) {
    this.fabric = fabric;
  }

  TomlText text() {
    return toml;
  }

  void addMessages(PlacedJob job) {
    begin(job, "");
    toml.set("pattern", "pairs", "assumed");
    toml.set("ranks_per_node", 1, "assumed");
    toml.set("size", "512KiB", "assumed");
    toml.set("interval", "500us", "assumed");
  }

  /** The pause is what gives the measured rate on a quiet fabric. */
  void addIo(PlacedJob job, MeasuredIo io) {
    double meanBytes = io.bytesPerSecond() / Math.max(0, io.requestsPerSecond());
    long kib = Math.round(Math.max(SMALLEST_REQUEST, Math.min(LARGEST_REQUEST, meanBytes)) / 1024);
    int channel = fabric.terminal(job.hosts().get(0)).channel();
    double transferS = kib * 1024.0 * Byte.SIZE / fabric.channels().get(channel).bitsPerSecond();
    double cycleS = kib * 1024.0 * job.hosts().size() / io.bytesPerSecond();
    begin(job, "-" + io.pattern().label());
    toml.comment(
        "measured: %s from %s to %s"
            .formatted(
                Human.bytesPerSecond(io.bytesPerSecond()),
                Dates.iso(io.fromNs()),
                Dates.iso(io.toNs())));
    toml.set("pattern", io.pattern().label(), "assumed: steady, and alike on all hosts");
    toml.set(
        "size",
        kib + "KiB",
        meanBytes < SMALLEST_REQUEST || meanBytes > LARGEST_REQUEST
            ? "assumed: the mean request, brought within 4KiB to 4MiB"
            : "measured: the mean request");
    toml.set(
        "interval",
        Math.round(Math.max(0, Math.min(LONGEST_PAUSE_S, cycleS - transferS)) * 1e6) + "us",
        "assumed: the pause that gives this rate on a quiet fabric");
  }

  void addAssumedWrites(PlacedJob job) {
    begin(job, "-write");
    toml.comment(
        "assumed: no I/O to speak of is on record, so the largest job writes as fast as it can");
    toml.set("pattern", "write", "assumed");
    toml.set("size", "1MiB", "assumed");
    toml.set("interval", "10us", "assumed");
  }

  private void begin(PlacedJob job, String suffix) {
    toml.table("[[jobs]]");
    toml.set("name", name(job.job(), suffix));
    if (!job.hasRealHosts()) {
      toml.comment(
          "assumed: free hosts, since the accounting says only that it had " + job.job().nodes());
    }
    if (!job.missing().isEmpty()) {
      toml.comment("left out, since the fabric lacks them: " + HostList.compress(job.missing()));
    }
    if (job.shared() > 0) {
      toml.comment(
          "it shares " + Human.count(job.shared(), "host") + " with other jobs or servers");
    }
    toml.set("hosts", job.hostList());
  }

  private String name(RunningJob job, String suffix) {
    String app = job.app() == null || job.app().isBlank() ? "job" : job.app().strip();
    String plain = cut(app, LONGEST_APP) + "-" + cut(job.id().strip(), LONGEST_ID) + suffix;
    String name = plain;
    for (int number = 2; !names.add(name); number++) {
      name = plain + "-" + number;
    }
    return name;
  }

  private static String cut(String text, int most) {
    return text.length() <= most
        ? text
        : text.substring(0, Character.isHighSurrogate(text.charAt(most - 1)) ? most - 1 : most);
  }
}
