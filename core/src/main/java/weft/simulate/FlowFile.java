package weft.simulate;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.sim.Flow;
import weft.sim.Settings;
import weft.units.Human;

/**
 * Lines of {@code src dst bytes start_ns}, on the fabric whose hosts they name.
 *
 * @param name for messages
 */
public record FlowFile(String name, Fabric fabric, List<Line> lines, List<String> warnings) {
  /** The hosts are as the file spells them. */
  public record Line(String source, String destination, Flow flow) {}

  /** The time runs from the flow's start to the delivery of its last byte. */
  public record Completion(Line line, long durationNs) {}

  /** {@code -} is standard input. */
  public static FlowFile read(Path path, Fabric fabric) {
    return new FlowReader(new TextInput(path), fabric).read();
  }

  /** In the file's order. */
  public List<Completion> simulate(Settings settings) {
    List<Flow> flows = lines.stream().map(Line::flow).toList();
    double packets = flows.stream().mapToDouble(Flow::bytes).sum() / settings.packetBytes();
    if (packets > Effort.MOST_PACKETS) {
      throw new WeftException(
          "%s needs %s packets, and the limit is %s; make the flows smaller or fewer"
              .formatted(name, Human.number(packets), Human.number(Effort.MOST_PACKETS)));
    }
    List<Long> durationsNs = Flow.completionsNs(fabric, settings, flows);
    return IntStream.range(0, lines.size())
        .mapToObj(index -> new Completion(lines.get(index), durationsNs.get(index)))
        .toList();
  }
}
