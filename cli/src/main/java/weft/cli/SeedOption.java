package weft.cli;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weft.scenario.Scenario;

/** The {@code --seed} option of the commands that simulate. */
final class SeedOption {
  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 10,
      description = "Decides all that is random. Default: the scenario's, or 1.")
  private @Nullable Long seed;

  long or(long usual) {
    return requireNonNullElse(seed, usual);
  }

  Scenario over(Scenario scenario) {
    return seed == null ? scenario : scenario.withSeed(seed);
  }
}
