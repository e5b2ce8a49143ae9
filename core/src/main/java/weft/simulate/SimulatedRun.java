package weft.simulate;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import weft.fabric.Fabric;
import weft.fabric.FabricRows;
import weft.run.RunWriter;
import weft.scenario.Outcome;
import weft.scenario.Scenario;
import weft.scenario.Window;
import weft.sim.Settings;
import weft.table.Row;
import weft.table.RowSink;

/** Simulates a scenario into an ordinary run. */
public final class SimulatedRun {
  private static final String FORMAT = "simulation";
  private static final long MOST_ROUTES = 5_000_000;

  private SimulatedRun() {}

  /**
   * Writes the run, all or nothing, and gives an outcome for each job. A command with long work to
   * do first should ask {@link weft.run.RunFolder#checkWritable} before that.
   *
   * @param extra rows to keep with it, such as the results of a study
   * @param progress is told the share that is done
   */
  public static List<Outcome> write(
      ScenarioFile file,
      Path run,
      boolean force,
      List<? extends Row> extra,
      DoubleConsumer progress) {
    Scenario scenario = file.scenario();
    String path = file.path().toString();
    String seed = String.valueOf(scenario.settings().seed());
    List<String> command = List.of("weft", "simulate", path, "--seed", seed);
    List<Outcome> outcomes = new ArrayList<>();
    try (RunWriter writer = RunWriter.create(run, command, parameters(scenario), force)) {
      file.warnings().forEach(writer::warn);
      writer.addSource(
          FORMAT,
          List.of(path),
          hash(scenario),
          sink -> {
            writeFabric(scenario.fabric(), sink);
            outcomes.addAll(new TrialRows(scenario, sink).run(progress));
            extra.forEach(sink::add);
          });
      writer.commit();
    }
    return List.copyOf(outcomes);
  }

  /** The same outcomes, with no run. */
  public static List<Outcome> outcomes(Scenario scenario, DoubleConsumer progress) {
    RowSink nowhere =
        new RowSink() {
          @Override
          public void add(Row row) {}

          @Override
          public void warn(String message) {}
        };
    return new TrialRows(scenario, nowhere).run(progress);
  }

  private static void writeFabric(Fabric fabric, RowSink sink) {
    long switches = fabric.nodes().stream().filter(node -> node.isSwitch()).count();
    if (fabric.hasTables() && switches * fabric.terminals().size() > MOST_ROUTES) {
      FabricRows.writeWiring(fabric, sink);
    } else {
      FabricRows.write(fabric, sink);
    }
  }

  private static Map<String, String> parameters(Scenario scenario) {
    Settings settings = scenario.settings();
    Window window = Window.suiting(scenario);
    Map<String, String> parameters = new LinkedHashMap<>();
    parameters.put("data", "synthetic");
    parameters.put("seed", String.valueOf(settings.seed()));
    parameters.put("routing", settings.adaptive() ? "adaptive" : "static");
    parameters.put("warm_up_s", seconds(window.startNs()));
    parameters.put("duration_s", seconds(window.durationNs()));
    return parameters;
  }

  private static String seconds(long ns) {
    return BigDecimal.valueOf(ns, 9).stripTrailingZeros().toPlainString();
  }

  /** Of what was simulated, however its file spelt that. */
  private static String hash(Scenario scenario) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      Stream.concat(
              scenario.fabric().channels().stream(),
              Stream.of(
                  scenario.settings(),
                  scenario.servers(),
                  scenario.jobs(),
                  Window.suiting(scenario),
                  scenario.drainBytesPerSecond()))
          .forEach(part -> digest.update(part.toString().getBytes(StandardCharsets.UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java runtime has SHA-256", e);
    }
  }
}
