package weft.run;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.SourceFormat;
import weft.source.capture.CaptureFormat;
import weft.source.capture.mpi.MessageLayer;
import weft.source.csv.EventsCsvFormat;
import weft.source.csv.MeasurementsCsvFormat;
import weft.source.cube.CubeFormat;
import weft.source.darshan.DarshanFormat;
import weft.source.extrap.ExtrapFormat;
import weft.source.ibnet.InfinibandFormat;
import weft.source.imb.ImbFormat;
import weft.source.ior.IorFormat;
import weft.source.jobs.JobFormats;
import weft.source.log.LogFormats;
import weft.source.otf2.Otf2Format;
import weft.source.recording.RecordingFormat;
import weft.source.slurm.SlurmTopologyFormat;
import weft.source.snapshot.SnapshotFormats;
import weft.source.strace.StraceFormat;
import weft.source.tau.TauFormat;

/** The input formats, in the order in which they are tried. */
final class Formats {
  private static final int MAX_BANNER_CHARS = 1 << 16;

  private final List<SourceFormat> all;

  Formats(LogHints hints) {
    List<SourceFormat> specific =
        List.of(
            new RecordingFormat(),
            new CaptureFormat(MessageLayer::new),
            new Otf2Format(),
            new DarshanFormat(),
            new CubeFormat(),
            new InfinibandFormat(),
            new SlurmTopologyFormat(),
            new TauFormat(),
            new IorFormat(),
            new ImbFormat(),
            new StraceFormat());
    // Any table of numbers passes for measurements.
    List<SourceFormat> general = List.of(new ExtrapFormat(), new MeasurementsCsvFormat());
    all =
        Stream.of(
                specific,
                SnapshotFormats.with(hints),
                JobFormats.with(hints),
                List.<SourceFormat>of(new EventsCsvFormat(hints)),
                LogFormats.with(hints),
                general)
            .flatMap(List::stream)
            .toList();
  }

  Optional<SourceFormat> recognize(InputFile file) {
    return all.stream()
        .filter(format -> format.recognizes(file))
        .findFirst()
        .or(() -> belowBanner(file.startText(MAX_BANNER_CHARS)));
  }

  private Optional<SourceFormat> belowBanner(String start) {
    return all.stream().filter(format -> format.appearsIn(start)).findFirst();
  }

  /** Why a file that looks like an input is not one. */
  Optional<String> nearMiss(InputFile file) {
    return all.stream().flatMap(format -> format.nearMiss(file).stream()).findFirst();
  }

  SourceFormat named(String name) {
    return all.stream()
        .filter(format -> format.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new WeftException("no format '" + name + "'; Weft reads: " + names()));
  }

  String names() {
    return all.stream().map(SourceFormat::name).collect(Collectors.joining(", "));
  }
}
