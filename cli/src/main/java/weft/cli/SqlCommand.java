package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "sql")
final class SqlCommand {}
