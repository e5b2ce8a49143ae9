package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "profile")
final class ProfileCommand {}
