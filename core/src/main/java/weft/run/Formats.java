package weft.run;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.SourceFormat;
import weft.source.capture.CaptureFormat;
import weft.source.capture.mpi.MessageLayer;
import weft.source.recording.RecordingFormat;

/** The input formats, in the order in which they are tried. */
final class Formats {
  private static final List<SourceFormat> ALL =
      List.of(new RecordingFormat(), new CaptureFormat(MessageLayer::new));

  private Formats() {}

  static Optional<SourceFormat> recognize(InputFile file) {
    return ALL.stream().filter(format -> format.recognizes(file)).findFirst();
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
