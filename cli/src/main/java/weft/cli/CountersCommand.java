package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "counters")
final class CountersCommand {}
