package weft.source.capture;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import weft.source.Detail;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.source.capture.transport.UpperLayer;

/** Packet captures: pcap, pcapng and ERF. All that are named together are one source. */
public final class CaptureFormat implements SourceFormat {
  public static final String NAME = "capture";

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
    return NAME;
  }

  @Override
  public boolean recognizes(InputFile file) {
    return Container.of(file.head()).isPresent();
  }

  /** Captures that begin on one day may show the same packets from several hosts. */
  @Override
  public String company(InputFile file) {
    try (FrameReader frames = new FrameReader(file, new Damage())) {
      return NAME + " " + (frames.next() ? TimeUnit.NANOSECONDS.toDays(frames.frame().timeNs) : 0);
    }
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
