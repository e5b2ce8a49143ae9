package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "interference")
final class InterferenceCommand {}
