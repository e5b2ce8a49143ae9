package weft.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.replay.Script.MB;
import static weft.replay.Script.MS;
import static weft.replay.Script.US;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.fabric.Fabric;
import weft.fabric.FatTree;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.scenario.Placement;
import weft.scenario.Scenario;
import weft.simulate.ScenarioFile;
import weft.simulate.SimulatedRun;
import weft.table.MessageRow;
import weft.table.ProfileRow;

/** Unless a test says otherwise, the recorded network moves a megabyte in a millisecond. */
class ReplayTest {
  @TempDir private Path folder;

  @Test
  void calibratesLatencyAndBandwidthAndPredictsAnotherRate() {
    Script script = new Script("a", "b");
    script.pingPong(100, 8, 20 * US);
    script.compute(30 * MS, 0);
    // A rendezvous is three messages.
    script.pingPong(10, MB, MS + 60 * US);

    Prediction prediction = replay(script, at("250MB/s"));

    assertThat(prediction.betweenHosts().latencySeconds()).isCloseTo(20e-6, withinPercentage(2));
    assertThat(prediction.betweenHosts().bytesPerSecond()).isCloseTo(1e9, withinPercentage(2));
    assertThat(prediction.error()).isBetween(-0.005, 0.005);
    assertPredicts(prediction, 4 + 30 + 20 * 4.06);
    assertThat(prediction.warnings()).isEmpty();
  }

  @Test
  void theShareOfTheRateThatItGotCarriesOver() {
    Script script = new Script("a", "b");
    script.pingPong(5, MB, MS);

    try (Dataset data = script.open(folder)) {
      assertPredicts(Replay.of(data, null, oneSwitch("1.25GB/s"), at("2.5GB/s")), 10 * 0.5);
    }
  }

  @Test
  void aFasterFabricLeavesTheWaitForASlowRank() {
    Script script = new Script("a", "b");
    for (int step = 0; step < 5; step++) {
      script.compute(MS, 0);
      script.compute(3 * MS, 1);
      script.send(0, 1, 2 * MB, 2 * MS);
    }

    assertPredicts(replay(script, at("10GB/s")), 5 * (3 + 0.2));
  }

  @Test
  void aLongMessageMovesOnlyInCallsUnlessTheAdapterMovesIt() {
    Script slingshot = overlapping(0);
    slingshot.device("cxi0");

    assertPredicts(replay(overlapping(MS), at("250MB/s")), 5 * (3 + 4));
    assertPredicts(replay(slingshot, at("250MB/s")), 5 * Math.max(3, 4));
  }

  @Test
  void aLoopOfTestsIsAWait() {
    Script script = new Script("a", "b");
    for (int step = 1; step <= 5; step++) {
      long sendNs = script.now(0);
      long send = script.call(0, "MPI_Send", step * MS);
      long post = script.call(1, "MPI_Irecv", 0);
      script.call(1, "MPI_Test", step * MS - 600 * US, 4000, null, null, null);
      script.compute(600 * US, 1);
      script.message(0, 1, MB, sendNs, send, send, post, script.call(1, "MPI_Test", 0));
    }

    assertPredicts(replay(script, at("2GB/s")), 5 * 0.5);
  }

  @Test
  void collectivesOnSubCommunicatorsRunSideBySide() {
    Script script = new Script("a", "b", "c", "d", "e", "f");
    script.communicator(1, 5, 3, 1, 0);
    script.communicator(2, 2, 4);
    script.compute(MS, 4);
    script.collective("MPI_Comm_split", 0, null, 0, 2 * MS, 0, 1, 2, 3, 4, 5);
    // A ring sends 2 (n - 1) / n of the bytes, and a tree has log n steps.
    script.collective("MPI_Allreduce", 1, null, 4 * MB, 6 * MS, 5, 3, 1, 0);
    script.collective("MPI_Bcast", 1, 2, MB, 2 * MS, 5, 3, 1, 0);
    script.collective("MPI_Alltoall", 2, null, 3 * MB, 3 * MS, 2, 4);
    script.collective("MPI_Barrier", 0, null, 0, 3 * US, 0, 1, 2, 3, 4, 5);

    Prediction prediction = replay(script, at("500MB/s"));

    assertThat(prediction.betweenHosts().bytesPerSecond()).isCloseTo(1e9, withinPercentage(2));
    assertPredicts(prediction, 3 + 2 * (6 + 2));
  }

  @Test
  void aNonBlockingCollectiveWithASizeForEachPeerEndsInItsWait() {
    Script script = new Script("a", "b");
    for (int rank = 0; rank < 2; rank++) {
      long post = script.call(rank, "MPI_Ialltoallv", 0, 1, 0, null, script.upcoming(1));
      script.call(rank, "MPI_Wait", 3 * MS);
      script.rows.add(
          new MessageRow(
              rank,
              1 - rank,
              0L,
              null,
              1,
              (1 + 2 * rank) * MB,
              null,
              0,
              "collective",
              "logical",
              post,
              null,
              null,
              null));
    }

    assertPredicts(replay(script, at("100MB/s")), 30);
  }

  @Test
  void aOneSidedTransferEndsInItsFlush() {
    Script script = new Script("a", "b");
    long get = script.call(0, "MPI_Get", 0);
    script.call(0, "MPI_Win_flush", 2 * MS);
    script.compute(MS, 1);
    script.rows.add(
        new MessageRow(
            1, 0, 0L, null, 1, 2 * MB, null, 0, "rma", "logical", null, null, get, null));

    assertPredicts(replay(script, at("100MB/s")), 20);
  }

  @Test
  void ranksOfOneHostAreSpreadUnlessToldToShare() {
    Script script = new Script("a", "a");
    script.pingPong(5, MB, MS);
    Fabric slow = oneSwitch("100MB/s");

    try (Dataset data = script.open(folder)) {
      Prediction spread = Replay.of(data, null, null, new Change(slow, null, null, null, 1));
      assertThat(spread.withinHost().bytesPerSecond()).isCloseTo(1e9, withinPercentage(2));
      assertThat(spread.betweenHosts().bytesPerSecond()).isNull();
      assertPredicts(spread, 100);
      assertPredicts(Replay.of(data, null, null, new Change(slow, null, 2, null, 1)), 10);
    }
  }

  @Test
  void twoFlowsOverOneUplinkTakeTwiceAsLong() {
    Script script = new Script("a", "b", "c", "d");
    script.send(0, 1, 4 * MB, 4 * MS);
    script.send(2, 3, 4 * MB, 4 * MS);
    // Each leaf has five hosts and one uplink.
    Fabric tree = FatTree.parse("fat-tree:radix=6,levels=2,pods=2,taper=5,rate=1GB/s");

    try (Dataset data = script.open(folder)) {
      assertPredicts(Replay.of(data, null, null, new Change(tree, null, null, null, 1)), 4);
      assertPredicts(
          Replay.of(data, null, null, new Change(tree, Placement.Rule.SPREAD, null, null, 1)), 8);
      assertThatThrownBy(
              () -> Replay.of(data, null, null, new Change(tree, hosts("0", "1"), null, null, 1)))
          .hasMessageContaining("needs 4 hosts");
    }
  }

  @Test
  void aNeighbourThatFillsTheUplinkLeavesHalfOfIt() throws IOException {
    Script script = new Script("a", "b");
    for (int step = 0; step < 4; step++) {
      script.compute(10 * MS, 0, 1);
      script.send(0, 1, 4 * MB, 4 * MS);
    }
    Scenario neighbour =
        scenario(
                """
                fabric = "fat-tree:radix=6,levels=2,pods=2,taper=5,rate=1GB/s"
                servers = { hosts = [6] }
                jobs = [{ pattern = "write", hosts = [1], size = "64MB" }]
                warm_up = "1ms"
                """)
            .scenario();

    Prediction prediction = replay(script, new Change(null, hosts("0", "5"), null, neighbour, 1));

    assertThat(prediction.aloneSeconds()).isCloseTo(4 * (10 + 4) / 1e3, withinPercentage(2));
    assertPredicts(prediction, 4 * (10 + 8));
  }

  @Test
  void directionsThatTookTurnsOnASocketDoSoAgain() {
    Script script = new Script("a", "b");
    script.device("tcp");
    script.compute(10 * US, 0);
    long[] posts = {script.call(0, "MPI_Irecv", 0), script.call(0, "MPI_Isend", 0)};
    script.call(1, "MPI_Iprobe", 20 * US);
    long[] answers = {script.call(1, "MPI_Irecv", 0), script.call(1, "MPI_Isend", 0)};
    long early = script.call(1, "MPI_Waitall", MS);
    long late = script.call(0, "MPI_Waitall", 2 * MS);
    script.message(0, 1, MB, 10 * US, posts[1], late, answers[0], early);
    script.message(1, 0, MB, 20 * US, answers[1], early, posts[0], late);

    assertPredicts(replay(script, at("100MB/s")), 2 * 10);
  }

  @Test
  void directionsThatRanTogetherOnASocketDoSoAgain() {
    Script script = new Script("a", "b");
    script.device("tcp");
    script.compute(MS, 1);
    long first = script.call(0, "MPI_Sendrecv", 2 * MS);
    long second = script.call(1, "MPI_Sendrecv", 2 * MS);
    script.message(0, 1, MB, 0, first, first, second, second);
    script.message(1, 0, MB, MS, second, second, first, first);

    assertPredicts(replay(script, at("100MB/s")), 1 + 10);
  }

  @Test
  void sendsToSeveralPeersShareTheLink() {
    Script script = new Script("a", "b", "c", "d");
    long[] calls =
        IntStream.range(0, 4).mapToLong(rank -> script.call(rank, "MPI_Waitall", 3 * MS)).toArray();
    for (int pair = 0; pair < 16; pair++) {
      int from = pair / 4;
      int to = pair % 4;
      if (from != to) {
        script.message(from, to, MB, 0, calls[from], calls[from], calls[to], calls[to]);
      }
    }

    assertPredicts(replay(script, at("100MB/s")), 3 * 10);
  }

  @Test
  void aProgramThatCountsOnBufferingEndsWithAWarning() {
    Script script = new Script("a", "b");
    // The root leaves its barrier before the other has entered, which no replay can.
    script.call(0, "MPI_Barrier", US, 1, 0, null, null);
    script.send(0, 1, 8, US);
    script.call(1, "MPI_Barrier", 3 * US, 1, 0, null, null);

    assertThat(replay(script, Change.NONE).warnings())
        .anyMatch(text -> text.contains("wait forever"));
  }

  @Test
  void aWindowHoldsThePhasesInTheirProportion() {
    Script script = new Script("a", "b");
    for (int step = 0; step < 300; step++) {
      script.compute(MS, 0, 1);
      script.collective("MPI_Barrier", 0, null, 0, US, 0, 1);
    }
    for (int step = 0; step < 100; step++) {
      script.collective("MPI_Alltoall", 0, null, MB / 10, MS, 0, 1);
    }

    try (Dataset data = script.open(folder)) {
      Model model = new Model(Excerpt.of(Subject.of(data, null, text -> {}), 0.25), null);
      Stage faster =
          Site.of(oneSwitch("1GB/s"), model.trace().spread(), Placement.Rule.CONTIGUOUS, 1)
              .stage(model.trace(), 1);

      assertThat(model.trace().calls().size()).isLessThanOrEqualTo(800 / 4 + 2);
      assertThat(model.seconds(model.calibration().play(faster)))
          .isCloseTo(0.3 + 0.1 / 10, withinPercentage(3));
    }
  }

  @Test
  void onSlingshotItWarnsAndLeavesThePlacementAlone() {
    Script script = new Script("a", "b");
    script.device("cxi0");
    script.pingPong(1, MB, MS);

    Prediction prediction = replay(script, new Change(null, Placement.Rule.RANDOM, null, null, 1));

    assertThat(prediction.speedup()).isEqualTo(1);
    assertThat(prediction.warnings())
        .singleElement()
        .asString()
        .contains("no fat-tree", "no placement advice");
  }

  @Test
  void aSimulatedRunTakesFourTimesAsLongAtAQuarterOfTheRate() throws IOException {
    for (String pattern : List.of("pairs", "all-to-all")) {

      String text =
          "fabric = 'fat-tree:radix=8,levels=1,rate=1GB/s'\njobs = [{ pattern = '%s', nodes = 4, size = '1MB' }]";
      Path run = simulate(pattern, text.formatted(pattern));

      try (Dataset data = Dataset.open(run)) {
        Prediction prediction = Replay.of(data, null, null, at("250MB/s"));
        assertThat(prediction.error()).isBetween(-0.02, 0.02);
        assertThat(prediction.speedup()).isCloseTo(0.25, withinPercentage(3));
      }
    }
  }

  @Test
  void anotherSimulatedRunLendsNeitherItsFabricNorItsWriters() throws IOException {
    Path own =
        simulate(
            "own",
            "fabric = 'fat-tree:radix=4,levels=1,rate=1GB/s'\njobs = [{ pattern = 'pairs', nodes = 4, size = '1MB' }]");
    Path other =
        simulate(
            "other",
            "fabric = 'fat-tree:radix=8,levels=1,rate=4GB/s'\nservers = 1\njobs = [{ pattern = 'write', nodes = 4, size = '1MB' }]");

    try (Dataset data = Dataset.open(own, other)) {
      Prediction prediction = Replay.of(data, null, null, at("250MB/s"));
      assertThat(prediction.speedup()).isCloseTo(0.25, withinPercentage(3));
      assertThat(prediction.warnings()).isEmpty();
    }
  }

  @Test
  void aSeedGivesTheSamePredictionEveryTime() throws IOException {
    Script script = new Script("a", "b", "c", "d");
    for (int step = 0; step < 4; step++) {
      script.collective("MPI_Alltoall", 0, null, MB / 10, MS, 0, 1, 2, 3);
      script.send(step, (step + 1) % 4, MB, MS);
    }
    Scenario neighbours =
        scenario(
                "fabric = 'fat-tree:radix=4,rate=1GB/s'\nrouting = 'adaptive'\njobs = [{ pattern = 'pairs', nodes = 8 }]")
            .scenario();
    Change change = new Change(null, Placement.Rule.RANDOM, null, neighbours, 7);

    try (Dataset data = script.open(folder)) {
      assertThat(Replay.of(data, null, null, change))
          .isEqualTo(Replay.of(data, null, null, change));
    }
  }

  @Test
  void refusesAProfileAndSaysHowToRecord() {
    ProfileRow totals =
        new ProfileRow(
            0, 0L, MS, "mpi", "MPI_Send", null, null, 5, MS, null, null, null, false, false);
    Script partly = new Script("a", "b");
    partly.pingPong(1, 8, MS);
    partly.rows.add(totals);

    assertThatThrownBy(() -> replay(partly, Change.NONE)).hasMessageContaining("without --ranks");
    try (Dataset data = TestRuns.open(folder, List.of(totals))) {
      assertThatThrownBy(() -> Replay.of(data, null, null, Change.NONE))
          .hasMessageContaining("--mode trace");
    }
  }

  /** Both post, compute for 3 ms and wait. */
  private static Script overlapping(long waitNs) {
    Script script = new Script("a", "b");
    for (int step = 0; step < 5; step++) {
      long sendNs = script.now(0);
      long send = script.call(0, "MPI_Isend", 0);
      long receive = script.call(1, "MPI_Irecv", 0);
      script.compute(3 * MS, 0, 1);
      long sent = script.call(0, "MPI_Wait", script.now(0) + waitNs);
      long received = script.call(1, "MPI_Wait", script.now(1) + waitNs);
      script.message(0, 1, MB, sendNs, send, sent, receive, received);
    }
    return script;
  }

  private static void assertPredicts(Prediction prediction, double milliseconds) {
    assertThat(prediction.predictedSeconds() * 1e3).isCloseTo(milliseconds, withinPercentage(2));
  }

  private Prediction replay(Script script, Change change) {
    try (Dataset data = script.open(folder)) {
      return Replay.of(data, null, null, change);
    }
  }

  private Path simulate(String name, String text) throws IOException {
    Path run = folder.resolve(name + ".weft");
    SimulatedRun.write(scenario(text), run, false, List.of(), share -> {});
    return run;
  }

  private ScenarioFile scenario(String text) throws IOException {
    return ScenarioFile.read(Files.writeString(folder.resolve("scenario.toml"), text));
  }

  private static Placement hosts(String... names) {
    return new Placement.Hosts(List.of(names));
  }

  private static Change at(String rate) {
    return new Change(oneSwitch(rate), null, null, null, 1);
  }

  private static Fabric oneSwitch(String rate) {
    return FatTree.parse("fat-tree:radix=8,levels=1,rate=" + rate);
  }
}
