package weft.replay;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.fabric.Fabric;
import weft.run.Dataset;
import weft.scenario.Placement;
import weft.table.RowSink;
import weft.units.Human;

/** Predicts a recorded job's run time on another fabric, in another place or beside other jobs. */
public final class Replay {
  static final String SLINGSHOT =
      "this run is from Slingshot, whose dragonfly is no fat-tree: the replay has its latency and"
          + " bandwidth, but not its routes or congestion control, and gives no placement advice";

  /** Of the neighbours, if they did not slow the job. They may, many times over. */
  private static final double MOST_PACKETS = 6e6;

  /** The assumed fabric has this many times the job's hosts, so that a placement has a choice. */
  private static final int ROOM = 16;

  private final Set<String> remarks = new LinkedHashSet<>();
  private final Subject subject;
  private final @Nullable Fabric recordedOn;
  private final Change change;

  private Replay(Dataset data, @Nullable String job, @Nullable Fabric recordedOn, Change change) {
    subject = Subject.of(data, job, this::note);
    this.recordedOn = recordedOn != null ? recordedOn : subject.fabric().orElse(null);
    this.change = subject.isSlingshot() ? onSlingshot(change) : change;
  }

  /**
   * Replays the recorded case, and then the changed one.
   *
   * @param job its name; null for the one that spends most time in MPI
   * @param recordedOn the fabric that it ran on; null for the run's own, or else a full fat-tree
   * @throws weft.WeftException if the run cannot be replayed, or the job does not fit
   */
  public static Prediction of(
      Dataset data, @Nullable String job, @Nullable Fabric recordedOn, Change change) {
    return new Replay(data, job, recordedOn, change).predict();
  }

  private Change onSlingshot(Change wanted) {
    boolean elsewhere = wanted.fabric() != null || wanted.neighbours() != null;
    remarks.add(
        SLINGSHOT + (wanted.placement() == null || elsewhere ? "" : "; --placement is ignored"));
    return elsewhere ? wanted : new Change(null, null, wanted.ranksPerHost(), null, wanted.seed());
  }

  private Prediction predict() {
    Model model = new Model(Excerpt.of(subject, 1), recordedOn);
    if (change.isNone()) {
      return prediction(model, model.trace().spread(), model.calibration().unchanged(), null);
    }
    Fabric fabric = fabric(model);
    Spread spread = spread(model.trace().spread(), fabric);
    Placement placement =
        Objects.requireNonNullElse(change.placement(), Site.usualPlacement(fabric, spread));
    if (change.neighbours() == null) {
      Stage stage =
          Site.of(fabric, spread, placement, change.seed())
              .stage(model.trace(), model.efficiency());
      return prediction(model, spread, model.calibration().play(stage), null);
    }
    return inCompany(
        model,
        Company.of(change.neighbours(), fabric, spread, placement, change.seed(), remarks::add));
  }

  private Prediction inCompany(Model whole, Company company) {
    // The job's own packets are as short as the scenario says, and may be too many already.
    double own =
        whole.trace().bytesBetween(company.site().spread())
            / whole.efficiency()
            / company.scenario().settings().packetBytes();
    Model model = shortened(whole, own);
    Stage quiet = company.stage(model.efficiency(), false);
    Playback alone = model.calibration().play(quiet);
    double others = quiet.simulation().nowNs() * company.packetsPerNs();
    if (others > MOST_PACKETS) {
      model = shortened(model, others);
      alone = model.calibration().play(company.stage(model.efficiency(), false));
    }
    if (model.trace().recordedNs() * alone.stretch() < company.periodNs()) {
      remarks.add(
          "the replay is shorter than the period of the scenario's checkpoint, and begins with a burst");
    }
    Playback together = model.calibration().play(company.stage(model.efficiency(), true));
    return prediction(model, company.site().spread(), together, model.seconds(alone));
  }

  private Model shortened(Model model, double packets) {
    return packets <= MOST_PACKETS
        ? model
        : new Model(
            Excerpt.of(subject, model.excerpt().share() * MOST_PACKETS / packets), recordedOn);
  }

  private Fabric fabric(Model model) {
    if (change.fabric() != null) {
      return change.fabric();
    }
    if (change.neighbours() != null) {
      return change.neighbours().fabric();
    }
    if (recordedOn != null) {
      return recordedOn;
    }
    double rate = model.calibration().costs().remote().bytesPerSecond();
    note(
        "the run holds no fabric, so a full fat-tree of %s stands in; --fabric names another"
            .formatted(Human.bytesPerSecond(rate)));
    Spread recorded = model.trace().spread();
    int hosts =
        recorded.hosts() > 1 && change.ranksPerHost() == null ? recorded.hosts() : recorded.ranks();
    return Site.assumedFabric(change.placement() == null ? hosts : ROOM * hosts, rate);
  }

  private Spread spread(Spread recorded, Fabric fabric) {
    if (change.ranksPerHost() != null) {
      return Spread.inBlocks(recorded.ranks(), change.ranksPerHost());
    }
    if (recorded.hosts() > 1 || recorded.ranks() == 1) {
      return recorded;
    }
    int room =
        change.placement() instanceof Placement.Hosts named
            ? named.names().size()
            : fabric.hosts().size();
    Spread spread =
        Spread.inBlocks(recorded.ranks(), (recorded.ranks() - 1) / Math.max(1, room) + 1);
    note(
        "the job ran on one host, and is now spread over %s; --ranks-per-node says otherwise"
            .formatted(Human.count(spread.hosts(), "host")));
    return spread;
  }

  private Prediction prediction(
      Model model, Spread spread, Playback changed, @Nullable Double aloneSeconds) {
    Calibration calibration = model.calibration();
    Excerpt excerpt = model.excerpt();
    remarks.addAll(model.doubts(calibration.unchanged().stretch()));
    if (changed.forced() > 0) {
      remarks.add(
          "%s would wait forever in the replay, and went on; the program may count on buffering"
              .formatted(Human.count(changed.forced(), "call")));
    }
    if (!change.isNone() && model.trace().bytesBetween(spread) == 0 && spread.hosts() == 1) {
      remarks.add("all ranks are on one host, so the fabric makes no difference");
    }
    if (!Writer.beside(excerpt).isEmpty()) {
      note(
          "programs beside the job wrote files. Their traffic is not replayed, and any harm that it did is in the calibration; 'weft advise' takes it apart");
    }
    long startNs = subject.job().range().startNs();
    return new Prediction(
        subject.label(),
        spread.ranks(),
        spread.hosts(),
        excerpt.runSeconds(1),
        model.seconds(calibration.unchanged()),
        model.seconds(changed),
        aloneSeconds,
        excerpt.runSeconds(0),
        measured(calibration, true),
        measured(calibration, false),
        calibration.stalled(),
        (excerpt.range().startNs() - startNs) / 1e9,
        excerpt.range().durationNs() / 1e9,
        List.copyOf(remarks));
  }

  private static Prediction.Measured measured(Calibration calibration, boolean remote) {
    Costs.Path path = calibration.costs().path(remote);
    return new Prediction.Measured(
        calibration.knowsLatency(remote) ? (Double) (path.latencyNs() / 1e9) : null,
        calibration.knowsBandwidth(remote) ? (Double) path.bytesPerSecond() : null);
  }

  private void note(String text) {
    remarks.add(RowSink.NOTE + text);
  }
}
