package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "scaling")
final class ScalingCommand {}
