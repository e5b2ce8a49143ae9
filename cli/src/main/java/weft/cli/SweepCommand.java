package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "sweep")
final class SweepCommand {}
