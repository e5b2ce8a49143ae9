package weft.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import weft.OutputFile;
import weft.phases.Phases;
import weft.run.Dataset;
import weft.table.TimeRange;

/** Writes a run as one HTML page that opens from disk and uses no network. */
public final class Report {
  private static final List<String> SUFFIXES = List.of(".html", ".htm");

  private Report() {}

  /** A file that is already there stays whole until the new page replaces it. */
  public static void write(Dataset data, Path file) {
    OutputFile.write(
        file,
        SUFFIXES,
        out -> {
          out.write(page(data).html().getBytes(UTF_8));
          return file;
        });
  }

  /** In the order of the page. */
  private static List<Section> sections(Dataset data, TimeBins bins) {
    PhasesSection phases = new PhasesSection(Phases.of(data));
    Slicing slicing = new Slicing(bins, phases.edgesNs());
    return List.of(
        new TimeSection(),
        new CallsSection(),
        new CountersSection(),
        phases,
        new MatrixSection(slicing),
        new DistributionsSection(slicing),
        new TransportSection(slicing),
        new FilesSection());
  }

  static Page page(Dataset data) {
    TimeBins bins = TimeBins.covering(data.span().orElse(new TimeRange(0, 0)));
    List<Section.Content> sections =
        sections(data, bins).stream()
            .flatMap(section -> section.read(data, bins).stream())
            .toList();
    List<Finding> findings = new ArrayList<>(RunFindings.of(data));
    if (sections.isEmpty()) {
      findings.add(
          Finding.note(
              "This input holds nothing that the report can draw; ",
              Finding.code("weft info"),
              " shows what it holds."));
    }
    return new Page(
        Heading.of(data), new Page.Bins(bins.count(), bins.widthSeconds()), findings, sections);
  }
}
