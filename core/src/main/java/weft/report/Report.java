package weft.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import weft.WeftException;
import weft.run.Dataset;
import weft.table.TimeRange;

/** Writes a run as one HTML page that opens from disk and uses no network. */
public final class Report {
  /** In the order of the page. */
  private static final List<Section> SECTIONS =
      List.of(
          new TimeSection(),
          new CallsSection(),
          new CountersSection(),
          new MatrixSection(),
          new FilesSection());

  private Report() {}

  /** A file that is already there stays whole until the new page replaces it. */
  public static void write(Dataset data, Path file) {
    Path draft = file.resolveSibling(".weft-report-" + UUID.randomUUID());
    try {
      checkReplaceable(file);
      // Before the work, so that a wrong path fails at once.
      Files.createFile(draft).toFile().deleteOnExit();
      Files.writeString(draft, page(data).html());
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw WeftException.cannot("write", file, e);
    } finally {
      FileUtils.deleteQuietly(draft.toFile());
    }
  }

  /** A slip in the arguments must not cost the user an input file. */
  private static void checkReplaceable(Path file) throws IOException {
    if (!Files.exists(file)) {
      return;
    }
    if (!Files.isRegularFile(file)) {
      throw new WeftException("cannot write " + file + ": it is a folder or a device; name a file");
    }
    boolean isPage = file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.html?");
    if (!isPage && Files.size(file) > 0) {
      throw new WeftException(
          "will not replace "
              + file
              + ", which is not named .html; remove it or choose another name");
    }
  }

  static Page page(Dataset data) {
    TimeBins bins = TimeBins.covering(data.span().orElse(new TimeRange(0, 0)));
    List<Section.Content> sections =
        SECTIONS.stream().flatMap(section -> section.read(data, bins).stream()).toList();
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
