package weft.archive;

import java.io.Serializable;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.run.Readers;
import weft.source.LogHints;
import weft.units.Dates;

/** A forced format and {@link LogHints}, in a form that can be sent to another machine. */
record ReadOptions(
    @Nullable String format,
    @Nullable ZoneId zone,
    @Nullable Integer year,
    @Nullable Instant at,
    List<String> patterns,
    @Nullable String apps,
    Dates.@Nullable Order dateOrder)
    implements Serializable {
  static ReadOptions of(@Nullable String format, LogHints hints) {
    Path apps = hints.apps();
    return new ReadOptions(
        format,
        hints.zone(),
        hints.year(),
        hints.at(),
        hints.patterns().stream().map(Listing::absolute).toList(),
        apps == null ? null : Listing.absolute(apps),
        hints.dateOrder());
  }

  Readers readers() {
    List<Path> files = patterns.stream().map(Path::of).toList();
    return new Readers(
        format,
        new LogHints(zone, year, at, files, apps == null ? null : Path.of(apps), dateOrder));
  }

  /** The files that describe the inputs, and may lie among them. */
  boolean names(String path) {
    return patterns.contains(path) || path.equals(apps);
  }
}
