package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "phases")
final class PhasesCommand {}
