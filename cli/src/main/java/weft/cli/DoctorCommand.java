package weft.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.catalog.CounterSelection;
import weft.cli.output.Field;
import weft.doctor.Doctor;
import weft.doctor.Finding;

@Command(
    name = "doctor",
    header = "Show what this machine offers to record.",
    description = {
      "Example: weft doctor",
      "",
      "Lists the MPI launchers and libraries, the clock, and the adapters and counters that this"
          + " machine offers. Run it on a compute node: a login node may have other adapters."
    })
final class DoctorCommand implements Runnable {
  private static final List<Field<Finding>> FIELDS =
      List.of(
          Field.plain("topic", Finding::topic),
          Field.plain("name", Finding::name),
          Field.plain("status", finding -> finding.status().name().toLowerCase(Locale.ROOT)),
          Field.plain("detail", Finding::detail));

  @Option(
      names = "--counters",
      paramLabel = "SET|FILE",
      order = 1,
      description = "Try these counters: default, minimal, all, none, or a file of names.")
  private String counters = "default";

  @Option(
      names = "--counter-root",
      paramLabel = "DIR",
      order = 2,
      description = "Read the sys, proc and run trees under this folder.")
  private Path counterRoot = Path.of("/");

  @Mixin private FormatOption output;

  @Override
  public void run() {
    CounterSelection.check(counters);
    output.print(
        FIELDS, Doctor.examine(Installation.programs(), counterRoot, counters, System.getenv()));
  }
}
