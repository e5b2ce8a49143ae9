package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "advise")
final class AdviseCommand {}
