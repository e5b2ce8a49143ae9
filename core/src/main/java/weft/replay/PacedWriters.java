package weft.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.run.Dataset;
import weft.sim.Settings;
import weft.sim.Simulation;
import weft.sim.Task;
import weft.table.RowSink;

/**
 * Replays a job with the programs that wrote files beside it, at any rate of theirs. The job's
 * costs come from the times when they were silent.
 */
public final class PacedWriters {
  private static final double FIRST_BUFFER_BYTES = 64 << 10;
  private static final double MOST_BUFFER_BYTES = 32 << 20;
  private static final int LEAST_BUFFER_PACKETS = 2;

  private static final int MOST_TRIES = 6;
  private static final double LARGEST_STEP = 8;
  private static final double TOLERANCE = 0.01;

  /** A job that would gain less from silent writers has nothing to gain from slow ones. */
  private static final double LEAST_HARM = 0.05;

  /**
   * One replay.
   *
   * @param bytesPerSecond what each writing host gets while it writes, on average
   */
  public record Outcome(double jobSeconds, double bytesPerSecond) {}

  private record Trial(double stretch, double bytesPerSecond) {}

  private final List<String> remarks = new ArrayList<>();
  private final List<Writer> writers;
  private final Map<String, Long> writersByHost;
  private final Model model;

  private final double aloneStretch;
  private final double writtenByHost;

  /** Of the job alone on the storage's links, which may be assumed ones. */
  private double silentStretch;

  private Storage storage;
  private Settings settings;
  private Trial unchanged;

  /**
   * Reads the run, and fits the model to it.
   *
   * @param job its name; null for the one that spends most time in MPI
   * @throws WeftException if the run cannot be replayed, or has no writer beside the job
   */
  public PacedWriters(Dataset data, @Nullable String job) {
    Subject subject = Subject.of(data, job, text -> remarks.add(RowSink.NOTE + text));
    Excerpt excerpt = excerpt(subject);
    writers = Writer.beside(excerpt);
    if (writers.isEmpty()) {
      throw new WeftException(
          "%s holds no program that wrote files beside the job, so there is nothing to throttle; record the writer too, with 'weft-exec' into the job's folder or as a second run"
              .formatted(subject.job().run()));
    }
    writersByHost =
        writers.stream().collect(Collectors.groupingBy(Writer::host, Collectors.counting()));
    List<Burst> slices = writers.stream().flatMap(writer -> writer.slices().stream()).toList();
    List<Burst> bursts = Burst.merged(slices);
    Predicate<Call> disturbed = call -> bursts.stream().anyMatch(burst -> burst.touches(call));
    Spread spread = Spread.recorded(subject.job().ranks());
    if (spread.hosts() == 1) {
      throw new WeftException(
          "the job ran on one host, so it shared no network with the writers; try 'weft diagnose'");
    }
    Fabric fabric = subject.fabric().filter(own -> Storage.isOn(own, spread, writers)).orElse(null);
    model = new Model(excerpt, fabric, disturbed.negate());
    double bytes =
        model.trace().bytesBetween(spread) + writers.stream().mapToDouble(Writer::bytes).sum();
    double written = Burst.steadyBytesPerSecond(slices);
    storage =
        fabric == null
            ? Storage.behindOneLink(model, writers, written, sentDuring(bursts))
            : Storage.on(fabric, model, writers);
    settings = Stage.settings(fabric == null ? written : storage.site().bytesPerSecond(), bytes);
    aloneStretch = model.calibration().unchanged().stretch();
    writtenByHost = written / writersByHost.size();
    unchanged = new Trial(aloneStretch, writtenByHost);
    if (isHarmful()) {
      silentStretch = stretch(simulation());
      if (fabric == null) {

        fitQueue();
      } else {
        fitServers(written);
      }
      remark(subject, fabric == null);
    }
  }

  /** False if the job was about as fast as it would be with the writers silent. */
  public boolean isHarmful() {
    return aloneStretch < 1 - LEAST_HARM;
  }

  public double recordedSeconds() {
    return model.excerpt().runSeconds(1);
  }

  public double aloneSeconds() {
    return model.excerpt().runSeconds(aloneStretch);
  }

  public Outcome unchanged() {
    // What the links cannot have carried went into a cache.
    boolean cached = writtenByHost > 2 * unchanged.bytesPerSecond;
    return outcome(unchanged.stretch, cached ? unchanged.bytesPerSecond : writtenByHost);
  }

  /**
   * With each writing host held to this rate: the job keeps the share of its loss that the replay
   * does.
   */
  public Outcome at(double bytesPerSecond) {
    Trial paced = play(bytesPerSecond);
    double lost = unchanged.stretch - silentStretch;
    double left = lost < TOLERANCE ? 1 : Math.max(0, paced.stretch - silentStretch) / lost;
    return outcome(aloneStretch + left * (1 - aloneStretch), paced.bytesPerSecond);
  }

  public List<String> hosts() {
    return writersByHost.keySet().stream().sorted().toList();
  }

  public List<String> programs() {
    return writers.stream().map(Writer::program).filter(Objects::nonNull).distinct().toList();
  }

  /** For each writer, the file that it wrote most to. */
  public List<String> files() {
    return writers.stream().map(Writer::file).filter(Objects::nonNull).distinct().toList();
  }

  /** For the user; some are notes. */
  public List<String> warnings() {
    return List.copyOf(remarks);
  }

  private static Excerpt excerpt(Subject subject) {
    Excerpt whole = Excerpt.of(subject, 1);
    double written = Writer.beside(whole).stream().mapToDouble(Writer::bytes).sum();
    return written <= Excerpt.MOST_BYTES
        ? whole
        : Excerpt.of(subject, whole.share() * Excerpt.MOST_BYTES / written);
  }

  /** The job's rate in one direction. */
  private double sentDuring(List<Burst> bursts) {
    Predicate<Call> during =
        call ->
            bursts.stream().anyMatch(b -> call.startNs >= b.startNs() && call.startNs < b.endNs());
    double seconds = bursts.stream().mapToDouble(burst -> burst.durationNs() + 1.0).sum() / 1e9;
    return model.trace().bytesBetween(model.trace().spread(), during) / 2 / seconds;
  }

  /** Finds the buffer whose queue delays the job as much as it was delayed. */
  private void fitQueue() {
    int packetBytes = settings.packetBytes();
    double bufferBytes = FIRST_BUFFER_BYTES;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      int packet =
          Math.max(packetBytes, (int) Math.ceil(bufferBytes / Settings.MOST_BUFFER_PACKETS));
      Settings next =
          Stage.settings(packet, Math.max(LEAST_BUFFER_PACKETS, (int) (bufferBytes / packet)));
      if (tries > 0 && next.equals(settings)) {
        return;
      }
      settings = next;
      unchanged = play(Task.UNLIMITED);
      if (Math.abs(unchanged.stretch - 1) < TOLERANCE) {
        return;
      }
      double step = (1 - silentStretch) / Math.max(TOLERANCE, unchanged.stretch - silentStretch);
      bufferBytes =
          Math.min(
              MOST_BUFFER_BYTES,
              bufferBytes * Math.max(1 / LARGEST_STEP, Math.min(LARGEST_STEP, step)));
    }
  }

  /** The servers set the writers' pace if the links alone would have let them go faster. */
  private void fitServers(double written) {
    unchanged = play(Task.UNLIMITED);
    if (unchanged.bytesPerSecond * writersByHost.size() > (1 + 2 * LEAST_HARM) * written) {
      storage = storage.draining(written);
      unchanged = play(Task.UNLIMITED);
    }
  }

  private Simulation simulation() {
    return new Simulation(storage.site().fabric(), settings, List.of());
  }

  private double stretch(Simulation simulation) {
    Site site = storage.site();
    long packetNs = Math.round(settings.packetBytes() * 1e9 / storage.sharedBytesPerSecond());
    Stage stage =
        new Stage(
            simulation,
            site.spread(),
            site.terminals(),
            storage.efficiency(),
            Stage.NEVER_SKIP,
            packetNs);
    return model.calibration().play(stage).stretch();
  }

  private Trial play(double bytesPerSecond) {
    Simulation simulation = simulation();
    List<Writing> writing = new ArrayList<>();
    for (Writer writer : writers) {
      int source = storage.sources().get(writing.size()).id();
      int server = storage.servers().get(writing.size()).id();
      double share = bytesPerSecond / Objects.requireNonNull(writersByHost.get(writer.host()));
      simulation.drainAt(server, storage.drainBytesPerSecond());
      writing.add(new Writing(simulation, writer, source, server, Math.max(1, share)));
    }
    double stretch = stretch(simulation);
    // The job may now end too soon to show the writers' pace.
    simulation.runUntil(Math.max(simulation.nowNs(), model.trace().recordedNs()));
    double all = writing.stream().mapToDouble(Writing::bytesPerSecond).sum();
    return new Trial(stretch, all / writersByHost.size());
  }

  private Outcome outcome(double stretch, double bytesPerSecond) {
    return new Outcome(model.excerpt().runSeconds(stretch), bytesPerSecond);
  }

  private void remark(Subject subject, boolean assumed) {
    remarks.addAll(model.doubts(unchanged.stretch));
    if (assumed) {
      remarks.add(
          RowSink.NOTE
              + "the run does not show the way to storage, so job and writers are taken to share one link");
    }
    if (assumed
        && !model.calibration().knowsLatency(true)
        && !model.calibration().knowsBandwidth(true)) {
      remarks.add(
          "the writers never paused, so the job's slow transfers are only assumed to be their doing; see whether 'weft diagnose' agrees");
    }
    if (subject.isSlingshot()) {
      remarks.add(Replay.SLINGSHOT);
    }
  }
}
