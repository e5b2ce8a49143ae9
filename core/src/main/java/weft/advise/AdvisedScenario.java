package weft.advise;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import weft.WeftException;
import weft.draft.Draft;
import weft.draft.TomlText;
import weft.fabric.FatTree;
import weft.scenario.Job;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.scenario.Window;
import weft.sim.Settings;
import weft.source.InputFile;

/** Writes a plan as a scenario file. */
public final class AdvisedScenario {
  private final TomlText toml = new TomlText();

  private AdvisedScenario() {}

  /** The fabric is that of the {@code original} file. */
  public static void write(Path original, Plan plan, Path file) {
    AdvisedScenario text = new AdvisedScenario();
    text.toml.comment("With the remedy " + plan.name() + ".");
    if (!plan.movedIn().isEmpty()) {
      text.toml.comment("A host's name stands for the port that it has before the recabling.");
    }
    text.toml.set("fabric", fabric(original));
    text.addNetwork(plan.scenario());
    text.addServers(plan.scenario());
    plan.scenario().jobs().forEach(text::addJob);
    new Draft(text.toml.toString(), List.of()).write(file);
  }

  private void addNetwork(Scenario scenario) {
    Settings settings = scenario.settings();
    Window window = Window.suiting(scenario);
    toml.set("seed", settings.seed());
    toml.set("routing", settings.adaptive() ? "adaptive" : "static");
    toml.set("warm_up", window.startNs() + "ns");
    toml.set("duration", window.durationNs() + "ns");
    toml.set("packet", settings.packetBytes());
    toml.set("header", settings.headerBytes());
    toml.set("buffer", settings.bufferPackets());
    toml.set("lanes", settings.lanes());
    toml.set("switch_delay", settings.switchDelayNs() + "ns");
    toml.set("host_delay", settings.hostDelayNs() + "ns");
    addRate("local_rate", settings.localBytesPerSecond());
    addRate("drain", scenario.drainBytesPerSecond());
  }

  private void addServers(Scenario scenario) {
    if (scenario.servers().count() > 0) {
      toml.table("[servers]");
      addPlacement("count", scenario.servers().count(), scenario.servers().placement());
      addRate("drain", scenario.servers().drainBytesPerSecond());
    }
  }

  private void addJob(Job job) {
    toml.table("[[jobs]]");
    toml.set("name", job.name());
    toml.set("pattern", job.pattern().label());
    addPlacement("nodes", job.nodes(), job.placement());
    toml.set("ranks_per_node", job.ranksPerNode());
    toml.set("size", job.sizeBytes());
    toml.set("interval", job.intervalNs() + "ns");
    toml.set("lane", job.lane());
    addRate("rate", job.bytesPerSecond());
  }

  private void addPlacement(String countKey, int count, Placement placement) {
    if (placement instanceof Placement.Hosts named) {
      toml.set("hosts", named.names());
    } else if (placement instanceof Placement.Rule rule) {
      toml.set(countKey, count);
      toml.set("placement", rule.label());
    }
  }

  private void addRate(String key, double bytesPerSecond) {
    if (Double.isFinite(bytesPerSecond)) {
      toml.set(key, Math.round(bytesPerSecond) + "B/s");
    }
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
