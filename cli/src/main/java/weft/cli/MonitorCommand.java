package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "monitor")
final class MonitorCommand {}
