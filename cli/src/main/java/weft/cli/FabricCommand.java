package weft.cli;

import picocli.CommandLine.Command;

@Command(
    name = "fabric",
    header = "Describe a fabric, its faults, its routes and their load.",
    description = {
      "Example: weft fabric summary fat-tree:radix=16,pods=16",
      "",
      "A fabric is the output of ibnetdiscover or iblinkinfo, with forwarding tables and a node-name"
          + " map if you have them; Slurm's topology.conf; a folder or a run that holds these; or a"
          + " generated tree, with radix, pods, levels, taper and rate."
    },
    subcommands = {FabricSummaryCommand.class, FabricRouteCommand.class, FabricLoadCommand.class})
final class FabricCommand {}
