package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "events")
final class EventsCommand {}
