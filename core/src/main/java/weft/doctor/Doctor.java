package weft.doctor;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weft.WeftException;

/** Examines this machine. It starts no MPI program and changes nothing. */
public final class Doctor {
  private static final Path CLOCK_SOURCE =
      Path.of("/sys/devices/system/clocksource/clocksource0/current_clocksource");

  private Doctor() {}

  /**
   * What the machine offers: MPI first, then the clock, the adapters and other counters.
   *
   * @param programs the folder of Weft's native programs
   * @param counterRoot the folder that holds {@code sys}, {@code proc} and {@code run}
   * @param counters a set of counters, or a file of their names
   */
  public static List<Finding> examine(
      Path programs, Path counterRoot, String counters, Map<String, String> environment) {
    if (!Files.isDirectory(counterRoot)) {
      throw new WeftException(
          "--counter-root: " + counterRoot + " is no folder; name the one that holds sys and proc");
    }
    List<Finding> findings = new ArrayList<>(MpiSurvey.find(environment));
    findings.add(clock());
    findings.addAll(CounterSurvey.find(programs.resolve("weft-sampler"), counterRoot, counters));
    return List.copyOf(findings);
  }

  private static Finding clock() {
    String source = Attribute.read(CLOCK_SOURCE);
    return switch (source) {
      case "tsc", "arch_sys_counter" ->
          Finding.ok("clock", source, "the kernel trusts the cycle counter, the cheapest clock");
      case "hpet", "acpi_pm", "jiffies" ->
          Finding.warning("clock", source, "slow or coarse, so timing a call costs more");
      case "" -> Finding.absent("clock", "unknown", "cannot read " + CLOCK_SOURCE);
      default -> Finding.ok("clock", source, "the kernel's clock is not the bare cycle counter");
    };
  }
}
