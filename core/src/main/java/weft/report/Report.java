package weft.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.Futures;
import weft.OutputFile;
import weft.WeftException;
import weft.faults.Events;
import weft.phases.Phases;
import weft.run.Dataset;
import weft.scaling.Study;
import weft.table.Table;
import weft.table.TimeRange;

/** Writes a run as one HTML page that opens from disk and uses no network. */
public final class Report {
  private static final List<String> SUFFIXES = List.of(".html", ".htm");

  /** Two jobs are more likely a comparison than a study, and can still be told apart. */
  private static final int MAX_JOBS_SHOWN = 2;

  private static final long MAX_CALLS_BESIDE = 1_000_000;

  private static final String JOBS =
      """
      SELECT count(*) FROM (
        SELECT run, source_id FROM endpoints EXCEPT SELECT run, source_id FROM measurements)
      """;

  private Report() {}

  public static void write(Dataset data, Path file) {
    write(data, file, Modelling.DEFAULT);
  }

  public static void write(Dataset data, Path file, Modelling modelling) {
    write(data, null, file, modelling);
  }

  /**
   * A file that is already there stays whole until the new page replaces it.
   *
   * @param baseline a good run of the same job, for the diagnosis to compare with
   */
  public static void write(
      Dataset data, @Nullable Dataset baseline, Path file, Modelling modelling) {
    OutputFile.write(
        file,
        SUFFIXES,
        out -> {
          out.write(page(data, baseline, modelling).html().getBytes(UTF_8));
          return file;
        });
  }

  /** These open a page of logs. */
  private static List<Section> eventSections(Dataset data) {
    if (data.count(Table.EVENTS) + data.count(Table.LINKS) == 0) {
      return List.of();
    }
    Events events = Events.in(data);
    // The summary of an archive has sums by day, whose gaps and order would mislead.
    if (data.manifests().stream().anyMatch(run -> run.parameters().containsKey("archive"))) {
      return List.of(new LinksSection(events), new EventsSection(events), new MapSection(events));
    }
    return List.of(
        new LinksSection(events),
        new EventsSection(events),
        new MapSection(events),
        new GapsSection(events),
        new PrecedenceSection(events));
  }

  /** In the order of the page. */
  private static List<Section> sections(Dataset data, TimeBins bins) {
    PhasesSection phases = new PhasesSection(Phases.of(data));
    Slicing slicing = new Slicing(bins, phases.edgesNs());
    return List.of(
        new RemediesSection(),
        new SlowdownsSection(),
        new ExposureSection(),
        new ApplicationsSection(),
        new FabricSection(),
        new TimeSection(),
        new CallsSection(),
        new CountersSection(),
        phases,
        new MatrixSection(slicing),
        new DistributionsSection(slicing),
        new TransportSection(slicing),
        new FilesSection());
  }

  /** The diagnosis comes first, and is made beside the rest where the heap holds both. */
  private static List<Section.Content> read(
      Dataset data, @Nullable Dataset baseline, TimeBins bins) {
    boolean beside = baseline == null && data.count(Table.CALLS) <= MAX_CALLS_BESIDE;
    CompletableFuture<Optional<Section.Content>> diagnosis =
        CompletableFuture.supplyAsync(
            () -> new DiagnosisSection(baseline).read(data, bins),
            beside ? work -> new Thread(work, "diagnosis").start() : Runnable::run);
    List<Section.Content> sections = new ArrayList<>();
    try {
      Stream.concat(eventSections(data).stream(), sections(data, bins).stream())
          .forEach(section -> section.read(data, bins).ifPresent(sections::add));
    } finally {
      // Also on failure: the caller is about to close the data.
      Futures.await(diagnosis).ifPresent(content -> sections.add(0, content));
    }
    return sections;
  }

  static Page page(Dataset data) {
    return page(data, null, Modelling.DEFAULT);
  }

  static Page page(Dataset data, @Nullable Dataset baseline, Modelling modelling) {
    if (!modelling.isAskedFor() && (baseline != null || !Study.isIn(data))) {
      return jobPage(data, baseline, List.of());
    }
    try {
      Study study = modelling.study(data);
      boolean oneJob = !ScalingSection.varies(study) && data.count(Table.PROFILE) > 0;
      return oneJob && !modelling.isAskedFor()
          ? jobPage(data, baseline, List.of())
          : studyPage(data, baseline, study, modelling);
    } catch (WeftException e) {
      if (modelling.isAskedFor() || data.count(Table.PROFILE) == 0) {
        throw e;
      }
      return jobPage(
          data, baseline, List.of(Finding.warning("no scaling models: " + e.getMessage())));
    }
  }

  /** The other sections would add up jobs of different sizes, so a study mostly goes without. */
  private static Page studyPage(
      Dataset data, @Nullable Dataset baseline, Study study, Modelling modelling) {
    long jobs = data.list(Long.class, JOBS).get(0);
    List<Section.Content> sections =
        new ArrayList<>(List.of(ScalingSection.of(study, modelling, jobs > MAX_JOBS_SHOWN)));
    Heading heading = Heading.ofStudy(data, study);
    if (jobs > 0 && jobs <= MAX_JOBS_SHOWN) {
      Page job = jobPage(data, baseline, List.of());
      sections.addAll(job.sections());
      return new Page(heading, job.bins(), job.findings(), sections);
    }
    return new Page(heading, new Page.Bins(1, 1, null), RunFindings.ofWarnings(data), sections);
  }

  private static Page jobPage(Dataset data, @Nullable Dataset baseline, List<Finding> more) {
    TimeRange span = data.span().orElse(new TimeRange(0, 0));
    boolean logs = Heading.isOfLogs(data);
    boolean dated = Calendar.suits(span, logs);
    TimeBins bins = dated && logs ? Calendar.bins(span) : TimeBins.covering(span);
    List<Section.Content> sections = read(data, baseline, bins);
    List<Finding> findings = new ArrayList<>(RunFindings.of(data));
    findings.addAll(more);
    if (sections.isEmpty() && data.count(Table.JOBS) > 0) {
      findings.add(
          Finding.note(
              "This input has jobs but no events. Add the fabric's logs to see what the jobs met; ",
              Finding.code("weft jobs"),
              " lists them."));
    } else if (sections.isEmpty()) {
      findings.add(
          Finding.note(
              "This input holds nothing that the report can draw; ",
              Finding.code("weft info"),
              " shows what it holds."));
    }
    Long startMs = dated ? Long.valueOf(bins.startNs() / 1_000_000) : null;
    Page.Bins axis = new Page.Bins(bins.count(), bins.widthSeconds(), startMs);
    return new Page(Heading.of(data), axis, findings, sections);
  }
}
