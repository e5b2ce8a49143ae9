package weft.source.capture;

import java.util.List;
import java.util.function.Function;
import weft.source.Detail;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.capture.transport.UpperLayer;

/** Packet captures: pcap, pcapng and ERF. All that are named together are one source. */
public final class CaptureFormat implements SourceFormat {
  private final Function<Detail, UpperLayer> upperLayers;
  private final Detail detail;

  /** {@code upperLayers} gives a new layer for each capture that is read. */
  public CaptureFormat(Function<Detail, UpperLayer> upperLayers) {
    this(upperLayers, Detail.ALL);
  }

  private CaptureFormat(Function<Detail, UpperLayer> upperLayers, Detail detail) {
    this.upperLayers = upperLayers;
    this.detail = detail;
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
    return List.of(new Capture(files, detail, () -> upperLayers.apply(detail)));
  }

  @Override
  public SourceFormat limitedTo(Detail detail) {
    return new CaptureFormat(upperLayers, detail);
  }
}
