package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "timeline")
final class TimelineCommand {}
