package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "jobs")
final class JobsCommand {}
