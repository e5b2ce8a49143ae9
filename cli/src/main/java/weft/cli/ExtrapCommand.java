package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "extrap")
final class ExtrapCommand {}
