package weft.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weft.interference.Factor;
import weft.interference.Factor.Property;
import weft.interference.Factor.Side;
import weft.scenario.Scenario;
import weft.units.Human;

/** What {@code weft interference} varies. */
final class VariantOptions {
  private static final int MOST_VALUES = 100;
  private static final int MOST_VARIANTS = 200;
  private static final long MOST_NODES = 200_000;
  private static final long LONGEST_NS = 7 * 86_400_000_000_000L;

  @Spec private CommandSpec spec;

  @Option(
      names = {"--intervals", "--io-intervals"},
      paramLabel = "TIME",
      split = ",",
      converter = Converters.Nanoseconds.class,
      order = 1,
      description =
          "I/O intervals, as in 10us,100us,1ms. Default: the scenario's, and several around the"
              + " threshold.")
  private List<Long> intervalsNs = new ArrayList<>();

  @Option(
      names = "--mpi-intervals",
      paramLabel = "TIME",
      split = ",",
      converter = Converters.Nanoseconds.class,
      order = 2,
      description = "Pauses of the MPI jobs.")
  private List<Long> mpiIntervalsNs = new ArrayList<>();

  @Option(
      names = "--sizes",
      paramLabel = "SIZE",
      split = ",",
      converter = Converters.Bytes.class,
      order = 3,
      description = "Sizes of all messages and requests, as in 4KiB,512KiB.")
  private List<Long> sizes = new ArrayList<>();

  @Option(
      names = "--mpi-sizes",
      paramLabel = "SIZE",
      split = ",",
      converter = Converters.Bytes.class,
      order = 4,
      description = "Those of the MPI jobs only.")
  private List<Long> mpiSizes = new ArrayList<>();

  @Option(
      names = "--io-sizes",
      paramLabel = "SIZE",
      split = ",",
      converter = Converters.Bytes.class,
      order = 5,
      description = "Those of the I/O jobs only.")
  private List<Long> ioSizes = new ArrayList<>();

  @Option(
      names = "--nodes",
      paramLabel = "N",
      split = ",",
      order = 6,
      description = "Job sizes: the nodes of every job, as in 16,32,64.")
  private List<Long> nodes = new ArrayList<>();

  @Option(
      names = "--mpi-nodes",
      paramLabel = "N",
      split = ",",
      order = 7,
      description = "Those of the MPI jobs only.")
  private List<Long> mpiNodes = new ArrayList<>();

  @Option(
      names = "--io-nodes",
      paramLabel = "N",
      split = ",",
      order = 8,
      description = "Those of the I/O jobs only.")
  private List<Long> ioNodes = new ArrayList<>();

  List<Long> intervalsNs(Scenario scenario) {
    check("--intervals", new Factor(Side.IO, Property.INTERVAL, intervalsNs), scenario);
    return List.copyOf(intervalsNs);
  }

  List<Factor> factors(Scenario scenario) {
    refuseIf(
        !sizes.isEmpty() && !(mpiSizes.isEmpty() && ioSizes.isEmpty()),
        "--sizes sets all jobs; give it, or --mpi-sizes and --io-sizes");
    refuseIf(
        !nodes.isEmpty() && !(mpiNodes.isEmpty() && ioNodes.isEmpty()),
        "--nodes sets all jobs; give it, or --mpi-nodes and --io-nodes");
    List<Factor> factors =
        List.of(
                check("--sizes", new Factor(Side.ALL, Property.SIZE, sizes), scenario),
                check("--mpi-sizes", new Factor(Side.MPI, Property.SIZE, mpiSizes), scenario),
                check("--io-sizes", new Factor(Side.IO, Property.SIZE, ioSizes), scenario),
                check("--nodes", new Factor(Side.ALL, Property.NODES, nodes), scenario),
                check("--mpi-nodes", new Factor(Side.MPI, Property.NODES, mpiNodes), scenario),
                check("--io-nodes", new Factor(Side.IO, Property.NODES, ioNodes), scenario),
                check(
                    "--mpi-intervals",
                    new Factor(Side.MPI, Property.INTERVAL, mpiIntervalsNs),
                    scenario))
            .stream()
            .filter(factor -> !factor.values().isEmpty())
            .toList();
    long variants = factors.stream().mapToLong(f -> f.values().size()).reduce(1, (a, b) -> a * b);
    refuseIf(
        variants > MOST_VARIANTS,
        "the options make %s, and the limit is %s; give fewer values"
            .formatted(Human.count(variants, "combination"), MOST_VARIANTS));
    return factors;
  }

  private Factor check(String option, Factor factor, Scenario scenario) {
    refuseIf(
        factor.values().size() > MOST_VALUES, option + ": give " + MOST_VALUES + " values at most");
    for (long value : factor.values()) {
      refuseIf(
          scenario.jobs().stream().noneMatch(factor.side()::has),
          option + ": the scenario has no such job; add one, or drop the option");
      switch (factor.property()) {
        case SIZE -> refuseIf(value < 1, option + ": choose sizes of 1 byte or more");
        case NODES -> refuseIf(value < 1 || value > MOST_NODES, option + ": choose 1 to 200,000");
        case INTERVAL ->
            refuseIf(value < 0 || value > LONGEST_NS, option + ": choose times from 0 to a week");
      }
    }
    return factor;
  }

  private void refuseIf(boolean wrong, String wayOut) {
    if (wrong) {
      throw new ParameterException(spec.commandLine(), wayOut);
    }
  }
}
