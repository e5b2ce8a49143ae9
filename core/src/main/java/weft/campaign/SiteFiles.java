package weft.campaign;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import weft.WeftException;
import weft.fabric.Channel;
import weft.hosts.HostList;

/** Runs a campaign, and writes the files that a site would have of it. */
public final class SiteFiles {
  /** Hidden, since a walk of the folder passes over such files. */
  public static final String TRUTH = ".truth.toml";

  private static final String TABLES = "fabric.fts";
  private static final DateTimeFormatter SLURM_TIME =
      DateTimeFormatter.ISO_LOCAL_DATE_TIME.withZone(ZoneOffset.UTC);

  private final Campaign campaign;
  private final FabricText fabric;

  private SiteFiles(Campaign campaign) {
    this.campaign = campaign;
    fabric = new FabricText(campaign.plan().fabric());
  }

  /** The folder must be new or empty or, with {@code force}, hold an earlier campaign. */
  public static Truth write(Plan plan, Path folder, boolean force) {
    try {
      refuseIfTaken(folder, force);
      SiteFiles files = new SiteFiles(Campaign.run(plan));
      Truth truth = files.truth();
      Files.createDirectories(folder);
      save(folder.resolve(TRUTH), out -> files.printTruth(truth, out));
      save(folder.resolve("jobs.sacct"), files::printJobs);
      save(folder.resolve("events.csv"), files::printEvents);
      save(folder.resolve("fabric.ibnetdiscover"), files.fabric::printTopology);
      Files.deleteIfExists(folder.resolve(TABLES));
      if (files.fabric.hasSmallTables()) {
        save(folder.resolve(TABLES), files.fabric::printTables);
      }
      return truth;
    } catch (IOException e) {
      throw WeftException.cannot("write", folder, e);
    }
  }

  private static void refuseIfTaken(Path folder, boolean force) throws IOException {
    if (Files.exists(folder.resolve(TRUTH))) {
      if (!force) {
        throw new WeftException(folder + " holds a campaign already; add --force to replace it");
      }
    } else if (Files.exists(folder)
        && !(Files.isDirectory(folder) && PathUtils.isEmptyDirectory(folder))) {
      throw new WeftException(folder + " exists and is no campaign; name a new or empty folder");
    }
  }

  private static void save(Path file, Consumer<PrintWriter> content) throws IOException {
    StringWriter text = new StringWriter();
    content.accept(new PrintWriter(text));
    Files.writeString(file, text.getBuffer());
  }

  private Truth truth() {
    Channel bad = campaign.badLink();
    return new Truth(
        campaign.jobs().size(),
        (int) campaign.jobs().stream().filter(job -> job.startS() == null).count(),
        campaign.events().size(),
        campaign.aggressor(),
        fabric.name(bad.node()),
        bad.port(),
        fabric.name(bad.peer()),
        bad.peerPort(),
        Instant.ofEpochSecond(campaign.badSinceS()),
        HostList.compress(campaign.plan().serverHosts()));
  }

  private void printTruth(Truth truth, PrintWriter out) {
    out.format(
        Locale.ROOT,
        """
        # What was planted in this synthetic campaign.
        seed = %d
        servers = "%s"
        aggressor = "%s"
        aggressor_pattern = "%s"
        bad_node = "%s"
        bad_port = %d
        bad_peer = "%s"
        bad_peer_port = %d
        bad_since = %s
        """,
        campaign.plan().seed(),
        Toml.tomlEscape(truth.servers()),
        truth.aggressor().name(),
        truth.aggressor().pattern().label(),
        Toml.tomlEscape(truth.node()),
        truth.port(),
        Toml.tomlEscape(truth.peer()),
        truth.peerPort(),
        truth.badSince());
  }

  private void printJobs(PrintWriter out) {
    out.print("JobID|Cluster|User|JobName|Submit|Start|End|State|NNodes|NodeList\n");
    for (Account account : campaign.jobs()) {
      Submission job = account.job();
      List<String> fields =
          List.of(
              String.valueOf(job.id()),
              "synthetic",
              job.user(),
              job.app().name(),
              slurmTime(job.submitS()),
              slurmTime(account.startS()),
              slurmTime(account.endS()),
              account.state(),
              String.valueOf(job.nodes()),
              account.hosts().isEmpty() ? "None assigned" : HostList.compress(account.hosts()));
      out.print(String.join("|", fields) + "\n");
    }
  }

  private void printEvents(PrintWriter out) {
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
      csv.writeRecord("time", "node", "port", "type", "severity", "count", "text");
      for (Event event : campaign.events()) {
        csv.writeRecord(
            Instant.ofEpochSecond(event.timeS()).toString(),
            fabric.name(event.channel().node()),
            String.valueOf(event.channel().port()),
            event.type().label(),
            severity(event),
            String.valueOf(event.count()),
            "synthetic: " + event.text());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String severity(Event event) {
    return switch (event.type()) {
      case LINK_UP -> "info";
      case LINK_DOWN, LINK_ERROR -> "error";
      default -> "warning";
    };
  }

  private static String slurmTime(@Nullable Long timeS) {
    return timeS == null ? "Unknown" : SLURM_TIME.format(Instant.ofEpochSecond(timeS));
  }
}
