package weft.cli;

import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import weft.fabric.Fabric;
import weft.topology.OpenFabric;

/** The fabric that a subcommand of {@code fabric} works on. */
final class FabricOptions {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "The fabric's files, a folder or a run; or a spec such as fat-tree:radix=16.")
  private List<String> names;

  @Mixin private InputOptions input;

  InputOptions input() {
    return input;
  }

  /** Opens the fabric and reports its warnings. */
  Fabric open() {
    OpenFabric opened = OpenFabric.of(names, input::find);
    input.report(opened.warnings());
    return opened.fabric();
  }
}
