package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weft.cli.output.Field;
import weft.fabric.Fabric;
import weft.run.Dataset;
import weft.run.Inputs;
import weft.topology.LinkLoad;
import weft.topology.Links;
import weft.topology.TrafficLoad;

@Command(
    name = "load",
    header = "Count the routes on each link, or lay the bytes of runs on the links.",
    description = {
      "Example: weft fabric load fat-tree:radix=8,levels=2,taper=3",
      "",
      "A row is one direction of a link, the heaviest first. routes counts the ordered pairs of"
          + " adapter ports that use it. With --run, busy_s is the time that the link needs for"
          + " its bytes, and jobs says how many jobs share it."
    })
final class FabricLoadCommand implements Runnable {
  @Spec private CommandSpec spec;
  @Mixin private FabricOptions files;

  @Option(
      names = "--run",
      paramLabel = "RUN",
      description = "A run or a folder of runs; may be repeated.")
  private List<Path> runs = new ArrayList<>();

  @Option(names = "--shared", description = "Only the links that several jobs use.")
  private boolean shared;

  @Option(names = "--host-links", description = "Also the links of hosts, as --run does anyway.")
  private boolean hostLinks;

  @Mixin private FormatOption output;

  @Override
  public void run() {
    if (shared && runs.isEmpty()) {
      throw new ParameterException(spec.commandLine(), "--shared needs --run");
    }
    Fabric fabric = files.open();
    output.print(
        fields(fabric), runs.isEmpty() ? LinkLoad.ofRoutes(fabric, hostLinks) : traffic(fabric));
  }

  private List<LinkLoad> traffic(Fabric fabric) {
    TrafficLoad load = new TrafficLoad(fabric);
    List<Path> each = new ArrayList<>();
    for (Path path : runs) {
      List<Path> stored = Inputs.find(List.of(path)).runs();
      each.addAll(stored.isEmpty() ? List.of(path) : stored);
    }
    for (Path run : each.stream().map(Path::normalize).distinct().toList()) {
      try (Dataset data = Dataset.open(run)) {
        files.input().report(data.warnings());
        load.add(data);
      }
    }
    List<LinkLoad> links = load.links();
    files.input().report(load.warnings());
    return links.stream().filter(link -> !shared || link.bytesByJob().size() > 1).toList();
  }

  private List<Field<LinkLoad>> fields(Fabric fabric) {
    List<Field<LinkLoad>> fields = new ArrayList<>();
    fields.add(Field.plain("node", link -> fabric.nodes().get(link.channel().node()).name()));
    fields.add(Field.plain("port", link -> link.channel().port()));
    fields.add(Field.plain("peer", link -> fabric.nodes().get(link.channel().peer()).name()));
    fields.add(Field.plain("peer_port", link -> link.channel().peerPort()));
    fields.add(Field.number("bits_per_s", link -> link.channel().bitsPerSecond(), Links::rate));
    fields.add(Field.count("routes", LinkLoad::routes));
    if (!runs.isEmpty()) {
      fields.add(Field.bytes("bytes", LinkLoad::bytes));
      fields.add(Field.seconds("busy_s", LinkLoad::busySeconds));
      fields.add(Field.count("jobs", link -> link.bytesByJob().size()));
      fields.add(Field.plain("job_names", link -> String.join(" ", link.bytesByJob().keySet())));
    }
    return fields;
  }
}
