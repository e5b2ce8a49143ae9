package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "tally")
final class TallyCommand {}
