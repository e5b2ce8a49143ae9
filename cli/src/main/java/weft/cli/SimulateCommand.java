package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "simulate")
final class SimulateCommand {}
