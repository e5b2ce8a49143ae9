package weft.run;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.SourceFormat;
import weft.source.capture.CaptureFormat;
import weft.source.capture.mpi.MessageLayer;
import weft.source.csv.MeasurementsCsvFormat;
import weft.source.cube.CubeFormat;
import weft.source.darshan.DarshanFormat;
import weft.source.extrap.ExtrapFormat;
import weft.source.ibnet.InfinibandFormat;
import weft.source.imb.ImbFormat;
import weft.source.ior.IorFormat;
import weft.source.recording.RecordingFormat;
import weft.source.slurm.SlurmTopologyFormat;
import weft.source.strace.StraceFormat;
import weft.source.tau.TauFormat;

/** The input formats, in the order in which they are tried. */
final class Formats {
  private static final int MAX_BANNER_CHARS = 1 << 16;
  private static final List<SourceFormat> ALL =
      List.of(
          new RecordingFormat(),
          new CaptureFormat(MessageLayer::new),
          new DarshanFormat(),
          new CubeFormat(),
          new InfinibandFormat(),
          new SlurmTopologyFormat(),
          new TauFormat(),
          new IorFormat(),
          new ImbFormat(),
          new StraceFormat(),
          new ExtrapFormat(),
          new MeasurementsCsvFormat());

  private Formats() {}

  static Optional<SourceFormat> recognize(InputFile file) {
    return ALL.stream()
        .filter(format -> format.recognizes(file))
        .findFirst()
        .or(() -> belowBanner(file.startText(MAX_BANNER_CHARS)));
  }

  private static Optional<SourceFormat> belowBanner(String start) {
    return ALL.stream().filter(format -> format.appearsIn(start)).findFirst();
  }

  /** Why a file that looks like an input is not one. */
  static Optional<String> nearMiss(InputFile file) {
    return ALL.stream().flatMap(format -> format.nearMiss(file).stream()).findFirst();
  }

  static SourceFormat named(String name) {
    return ALL.stream()
        .filter(format -> format.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new WeftException("no format '" + name + "'; Weft reads: " + names()));
  }

  static String names() {
    return ALL.stream().map(SourceFormat::name).collect(Collectors.joining(", "));
  }
}
