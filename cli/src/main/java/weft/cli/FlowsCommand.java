package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "flows")
final class FlowsCommand {}
