package weft.source.capture;

import java.util.List;
import java.util.function.Supplier;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.capture.transport.UpperLayer;

/** Packet captures: pcap, pcapng and ERF. All that are named together are one source. */
public final class CaptureFormat implements SourceFormat {
  private final Supplier<UpperLayer> upperLayers;

  /** {@code upperLayers} gives a new layer for each capture that is read. */
  public CaptureFormat(Supplier<UpperLayer> upperLayers) {
    this.upperLayers = upperLayers;
  }

  @Override
  public String name() {
    return "capture";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return Container.of(file.head()).isPresent();
  }

  @Override
  public List<Source> group(List<InputFile> files) {
    return List.of(new Capture(files, upperLayers));
  }
}
