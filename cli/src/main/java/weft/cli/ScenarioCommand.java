package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "scenario")
final class ScenarioCommand {}
