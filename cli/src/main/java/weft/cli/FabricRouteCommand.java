package weft.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.cli.output.Field;
import weft.fabric.Fabric;
import weft.topology.Hop;

@Command(
    name = "route",
    header = "List the switches between two hosts.",
    description = {
      "Example: weft fabric route fat-tree:radix=16,pods=16 --src node0001 --dst node0072",
      "",
      "HOST:ADAPTER picks one of a host's adapters; the default has the lowest LID."
    })
final class FabricRouteCommand implements Runnable {
  @Mixin private FabricOptions files;

  @Option(names = "--src", paramLabel = "HOST", required = true, description = "The sender.")
  private String source;

  @Option(names = "--dst", paramLabel = "HOST", required = true, description = "The receiver.")
  private String destination;

  @Mixin private FormatOption output;

  @Override
  public void run() {
    Fabric fabric = files.open();
    output.print(
        List.of(
            Field.plain("hop", Hop::number),
            Field.plain("node", Hop::node),
            Field.plain("in_port", Hop::inPort),
            Field.plain("out_port", Hop::outPort)),
        Hop.between(fabric, fabric.terminal(source), fabric.terminal(destination)));
  }
}
