package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "distribution")
final class DistributionCommand {}
