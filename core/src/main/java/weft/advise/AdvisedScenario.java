package weft.advise;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import weft.OutputFile;
import weft.WeftException;
import weft.fabric.FatTree;
import weft.scenario.Job;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.scenario.Window;
import weft.sim.Settings;
import weft.source.InputFile;

/** Writes a plan as a scenario file. */
public final class AdvisedScenario {
  private final List<String> lines = new ArrayList<>();

  private AdvisedScenario() {}

  /** The fabric is that of the {@code original} file. */
  public static void write(Path original, Plan plan, Path file) {
    AdvisedScenario text = new AdvisedScenario();
    text.lines.add("# With the remedy " + plan.name() + ".");
    if (!plan.movedIn().isEmpty()) {
      text.lines.add("# A host's name stands for the port that it has before the recabling.");
    }
    text.lines.add("fabric = " + array(fabric(original)));
    text.addNetwork(plan.scenario());
    text.addServers(plan.scenario());
    plan.scenario().jobs().forEach(text::addJob);
    byte[] bytes = (String.join("\n", text.lines) + "\n").getBytes(StandardCharsets.UTF_8);
    OutputFile.write(
        file,
        List.of(".toml"),
        out -> {
          out.write(bytes);
          return file;
        });
  }

  private void addNetwork(Scenario scenario) {
    Settings settings = scenario.settings();
    Window window = Window.suiting(scenario);
    add("seed", settings.seed());
    add("routing", settings.adaptive() ? "adaptive" : "static");
    add("warm_up", window.startNs() + "ns");
    add("duration", window.durationNs() + "ns");
    add("packet", settings.packetBytes());
    add("header", settings.headerBytes());
    add("buffer", settings.bufferPackets());
    add("lanes", settings.lanes());
    add("switch_delay", settings.switchDelayNs() + "ns");
    add("host_delay", settings.hostDelayNs() + "ns");
    addRate("local_rate", settings.localBytesPerSecond());
    addRate("drain", scenario.drainBytesPerSecond());
  }

  private void addServers(Scenario scenario) {
    if (scenario.servers().count() > 0) {
      lines.add("\n[servers]");
      addPlacement("count", scenario.servers().count(), scenario.servers().placement());
      addRate("drain", scenario.servers().drainBytesPerSecond());
    }
  }

  private void addJob(Job job) {
    lines.add("\n[[jobs]]");
    add("name", job.name());
    add("pattern", job.pattern().label());
    addPlacement("nodes", job.nodes(), job.placement());
    add("ranks_per_node", job.ranksPerNode());
    add("size", job.sizeBytes());
    add("interval", job.intervalNs() + "ns");
    add("lane", job.lane());
    addRate("rate", job.bytesPerSecond());
  }

  private void addPlacement(String countKey, int count, Placement placement) {
    if (placement instanceof Placement.Hosts named) {
      lines.add("hosts = " + array(named.names()));
    } else if (placement instanceof Placement.Rule rule) {
      add(countKey, count);
      add("placement", rule.label());
    }
  }

  private void addRate(String key, double bytesPerSecond) {
    if (Double.isFinite(bytesPerSecond)) {
      add(key, Math.round(bytesPerSecond) + "B/s");
    }
  }

  private void add(String key, Object value) {
    lines.add(key + " = " + (value instanceof String text ? quoted(text) : value));
  }

  private static String array(List<String> texts) {
    return texts.stream().map(AdvisedScenario::quoted).collect(Collectors.joining(", ", "[", "]"));
  }

  private static String quoted(String text) {
    return "\"" + Toml.tomlEscape(text) + "\"";
  }

  /** Files get absolute names, since the new scenario may lie in another folder. */
  private static List<String> fabric(Path original) {
    if (!Files.isRegularFile(original)) {
      throw new WeftException(original + " cannot be read twice; save the scenario as a file");
    }
    try (Reader in = new InputFile(original).openText()) {
      return Toml.parse(in).entrySet().stream()
          .filter(entry -> entry.getKey().equalsIgnoreCase("fabric"))
          .map(Map.Entry::getValue)
          .flatMap(v -> (v instanceof TomlArray array ? array.toList() : List.of(v)).stream())
          .map(name -> name.toString().strip())
          .map(n -> FatTree.isSpec(n) ? n : original.toAbsolutePath().resolveSibling(n).toString())
          .toList();
    } catch (IOException e) {
      throw WeftException.cannot("read", original, e);
    }
  }
}
