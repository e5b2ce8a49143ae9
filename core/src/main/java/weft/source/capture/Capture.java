package weft.source.capture;

import java.util.List;
import java.util.function.Supplier;
import weft.WeftException;
import weft.source.Detail;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.capture.transport.UpperLayer;
import weft.table.RowSink;
import weft.units.Human;

/**
 * Capture files that show one network. It aligns their clocks itself, by the packets they share.
 */
final class Capture implements Source {
  private final List<InputFile> files;
  private final Detail detail;
  private final Supplier<UpperLayer> upperLayers;

  Capture(List<InputFile> files, Detail detail, Supplier<UpperLayer> upperLayers) {
    this.files = List.copyOf(files);
    this.detail = detail;
    this.upperLayers = upperLayers;
  }

  @Override
  public List<InputFile> files() {
    return files;
  }

  @Override
  public void read(HostClocks clocks, RowSink sink) {
    Damage damage = new Damage();
    Census census = new Census();
    Intake intake = new Intake(upperLayers.get(), census, detail);
    Merge.of(files, damage).forEach(intake::add);
    damage.warnings().forEach(sink::warn);
    census.warnings().forEach(sink::warn);
    if (census.count(Packet.Kind.RDMA) == 0) {
      // Damage may be why, and pause frames are worth keeping; else there is nothing to give.
      if (damage.warnings().isEmpty() && census.count(Packet.Kind.PAUSE) == 0) {
        throw new WeftException(census.whyNoRdma(name()));
      }
      sink.warn(census.whyNoRdma(name()));
    }
    intake.finish(sink);
  }

  private String name() {
    String first = files.get(0).name();
    return files.size() == 1
        ? first
        : "the capture in %s and %s".formatted(first, Human.count(files.size() - 1L, "more file"));
  }
}
