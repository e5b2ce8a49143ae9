package weft.source.jobs;

import java.util.List;
import weft.source.LogHints;
import weft.source.SourceFormat;

/** The formats of this package, in the order in which they are tried. */
public final class JobFormats {
  private JobFormats() {}

  public static List<SourceFormat> with(LogHints hints) {
    AppRules apps = AppRules.read(hints.apps());
    return List.of(
        new JobStatsFormat(hints),
        new PbsFormat(hints, apps),
        new SwfFormat(apps),
        new SacctFormat(hints, apps),
        new JobsCsvFormat(hints, apps));
  }
}
