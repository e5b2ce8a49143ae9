package weft.source.snapshot;

import java.util.List;
import weft.source.LogHints;
import weft.source.SourceFormat;

/** The formats of this package, in the order in which they are tried. */
public final class SnapshotFormats {
  private SnapshotFormats() {}

  public static List<SourceFormat> with(LogHints hints) {
    return List.of(
        new SnapshotFormat("ibqueryerrors", QueryErrors.SIGN, QueryErrors::read, hints),
        new SnapshotFormat("perfquery", PerfQuery.SIGN, PerfQuery::read, hints),
        new SnapshotFormat("ibdiagnet-pm", DiagnetCounters.SIGN, DiagnetCounters::read, hints),
        new SnapshotFormat("ibdiagnet", DiagnetDatabase.SIGN, DiagnetDatabase::read, hints),
        new SnapshotFormat("ibdiagnet-dump", DiagnetDump.SIGN, DiagnetDump::read, hints),
        new SamplesFormat("ufm-telemetry", SampleColumns.PORT_GUIDS, hints),
        new SamplesFormat("ldms", SampleColumns.HOSTS, hints));
  }
}
