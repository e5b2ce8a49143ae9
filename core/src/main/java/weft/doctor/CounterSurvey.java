package weft.doctor;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weft.WeftException;
import weft.catalog.Signals;
import weft.run.Scratch;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.counters.CounterLog;
import weft.table.CounterRow;
import weft.table.Row;
import weft.table.RowSink;
import weft.units.Human;

/** Runs the sampler for a moment, so that what is listed is what a recording would hold. */
final class CounterSurvey implements RowSink {
  private static final String LUSTRE = "lustre:";
  private static final Map<String, String> HOST_DEVICES =
      Map.of("tcp", "TCP segments", "cpu", "CPU pressure");

  private final Path root;
  private final Map<String, Set<String>> countersByDevice = new LinkedHashMap<>();
  private final List<Finding> warnings = new ArrayList<>();

  private CounterSurvey(Path root) {
    this.root = root;
  }

  static List<Finding> find(Path sampler, Path root, String counters) {
    if (counters.equalsIgnoreCase("none")) {
      return List.of();
    }
    CounterSurvey survey = new CounterSurvey(root);
    try (Scratch scratch = new Scratch()) {
      Path log = scratch.folder().resolve("doctor.counters");
      sample(sampler, root, counters, log);
      CounterLog.read(new InputFile(log), HostClocks.AGREEING, survey);
    } catch (IOException e) {
      throw WeftException.cannot("run", sampler, e);
    }
    return survey.findings();
  }

  @Override
  public void add(Row row) {
    if (row instanceof CounterRow reading) {
      countersByDevice
          .computeIfAbsent(reading.device(), device -> new HashSet<>())
          .add(reading.name());
    }
  }

  @Override
  public void warn(String message) {
    warnings.add(Finding.warning("counters", "unreadable", message));
  }

  private static void sample(Path sampler, Path root, String counters, Path log)
      throws IOException {
    Process process =
        new ProcessBuilder(sampler + "", "--root=" + root, "--counters=" + counters, log + "")
            .redirectErrorStream(true)
            .start();
    process.getOutputStream().close();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(said.strip());
    }
  }

  private List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    countersByDevice.forEach((device, names) -> findings.add(describe(device, names)));
    if (findings.stream().noneMatch(finding -> isFabricAdapter(finding.name()))) {
      findings.add(
          Finding.absent("adapter", "fabric", "no Slingshot or RDMA adapter gave a reading"));
    }
    if (countersByDevice.keySet().stream().noneMatch(device -> device.startsWith(LUSTRE))) {
      findings.add(Finding.absent("counters", "lustre", "no Lustre client gave a reading"));
    }
    findings.addAll(warnings);
    return findings.stream().sorted((a, b) -> a.topic().compareTo(b.topic())).toList();
  }

  private Finding describe(String device, Set<String> names) {
    String offer =
        Human.count(names.size(), "counter")
            + ", "
            + Human.count(Signals.of(names).size(), "signal");
    String what = device.startsWith(LUSTRE) ? "Lustre client" : HOST_DEVICES.get(device);
    return what != null
        ? Finding.ok("counters", device, what + "; " + offer)
        : Finding.ok("adapter", device, adapter(device, names) + "; " + offer);
  }

  private String adapter(String device, Set<String> names) {
    if (device.startsWith("cxi")) {
      Path properties = root.resolve("sys/class/cxi/" + device + "/device/properties");
      String version = Attribute.read(properties.resolve("cassini_version"));
      boolean retryHandler = names.stream().anyMatch(name -> name.startsWith("rh:"));
      return joined(
          "Slingshot",
          version.isEmpty() ? "" : "Cassini " + version,
          retryHandler ? "with retry handler" : "without retry handler");
    }
    if (isFabricAdapter(device)) {
      Path port = root.resolve("sys/class/infiniband/" + device.replace(":", "/ports/"));
      return joined(rdmaKind(device, port, names), Attribute.read(port.resolve("rate")));
    }
    String speed = Attribute.read(root.resolve("sys/class/net/" + device + "/speed"));
    return joined(
        device.equals("lo") ? "loopback" : "IP interface",
        speed.matches("[1-9]\\d*") ? speed + " Mb/s" : "");
  }

  private static String rdmaKind(String device, Path port, Set<String> names) {
    if (device.startsWith("hfi")) {
      return "Omni-Path";
    }
    if (device.startsWith("efa") || names.contains("rdma_read_bytes")) {
      return "EFA";
    }
    return switch (Attribute.read(port.resolve("link_layer"))) {
      case "InfiniBand" -> "InfiniBand";
      case "Ethernet" -> "RoCE or iWARP";
      default -> "RDMA";
    };
  }

  private boolean isFabricAdapter(String device) {
    return device.startsWith("cxi")
        || Files.isDirectory(root.resolve("sys/class/infiniband/" + device.split(":", 2)[0]));
  }

  private static String joined(String... parts) {
    return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(", "));
  }
}
