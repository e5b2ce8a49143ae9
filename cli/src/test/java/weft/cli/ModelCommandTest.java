package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.cli.Commands.weft;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelCommandTest {
  private static final List<Integer> SCALES = List.of(2, 4, 8, 16, 32);

  /** Writing takes 0.03 p seconds and all else 10, so I/O leads from p = 334. */
  private static Path study;

  @TempDir Path folder;

  @BeforeAll
  static void writeStudy(@TempDir Path shared) {
    study = shared;
    for (int p : SCALES) {
      new StudyJob(p, 10 + 0.03 * p)
          .parameter("param.n", 500)
          .call("mpi", "MPI_Bcast", null, rank -> 3)
          .call("mpi", "MPI_Recv", null, rank -> 2)
          .call("mpi", "MPI_Wait", null, rank -> 1)
          .call("mpiio", "MPI_File_write", "/out", rank -> 0.03 * p)
          .nestedCall("posix", "pwrite", "/out", 0.02 * p)
          .write(shared.resolve("p" + p));
    }
  }

  private static JsonNode json(Object... arguments) {
    return JsonLines.parse(weft("model", "--format=json", List.of(arguments)).succeeded().out());
  }

  private static JsonNode model(JsonNode result, String callpath, String metric) {
    for (JsonNode model : result.path("models")) {
      if (model.path("callpath").asText().equals(callpath)
          && model.path("metric").asText().equals(metric)) {
        return model;
      }
    }
    throw new AssertionError("no model of " + callpath + " in " + result);
  }

  private Path times(List<Integer> scales, Map<String, DoubleUnaryOperator> series)
      throws IOException {
    StringBuilder text = new StringBuilder();
    series.forEach(
        (callpath, time) ->
            scales.forEach(
                p ->
                    text.append(
                        "{\"params\":{\"p\":%d},\"callpath\":\"%s\",\"metric\":\"time\",\"value\":%s}\n"
                            .formatted(p, callpath, time.applyAsDouble(p)))));
    return Files.writeString(folder.resolve("times.jsonl"), text);
  }

  @Test
  void givesFormulaTermsAndPredictionsAsJson() {
    JsonNode result = json(study, "--predict=p=1000", "--predict=p=100");

    JsonNode size = model(result, "mpi->MPI_File_write", "size");
    assertThat(size.path("formula").asText()).isEqualTo("100 * p");
    assertThat(size.at("/terms/0/factors"))
        .hasToString("[{\"param\":\"p\",\"power\":\"1\",\"log\":0}]");
    assertThat(size.path("reduce").asText()).isEqualTo("sum");
    JsonNode second = size.at("/predictions/1");
    assertThat(second.path("point")).hasToString("{\"p\":100}");
    assertThat(second.path("value").asDouble())
        .isCloseTo(10_000, withinPercentage(0.01))
        .isBetween(second.path("low").asDouble(), second.path("high").asDouble());
    JsonNode constant = model(result, "mpi->MPI_Bcast", "time");
    assertThat(constant.path("terms")).isEmpty();
    assertThat(constant.path("constant").asDouble()).isCloseTo(3, withinPercentage(0.01));
    assertThat(result.path("parameters")).hasToString("[\"p\"]");
    assertThat(result.at("/storage_wall/value").asDouble()).isEqualTo(334);
  }

  @Test
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void findsTheKnownBytesOfRealTracesBehindMpisStartUp() {
    Path traces = Path.of(System.getenv("WEFT_REFERENCE_DATA"), "models/strace/scaling");

    JsonNode result = json(traces, "--file=shared.dat");

    assertThat(model(result, "strace->pwrite64", "size").path("formula").asText())
        .isEqualTo("327680 * p");
    assertThat(model(result, "strace->pread64", "size").path("formula").asText())
        .isEqualTo("262144 * p");
  }

  @Test
  void ranksByCostAtTheTargetAndFlagsWhatGrowsFaster() {
    List<Map<String, String>> rows =
        weft("model", study, "--predict=p=125", "--metric=time", "--format=csv").csv();

    assertThat(rows)
        .map(row -> row.get("rank") + " " + row.get("callpath") + " " + row.get("grows_faster"))
        .containsSubsequence(
            " wall false",
            "1 mpi->MPI_File_write true",
            "2 mpi->MPI_Bcast false",
            "3 posix->pwrite true",
            "4 mpi->MPI_Recv false");
  }

  @Test
  void keepsTheReductionAndTheWallThroughJsonLines() throws IOException {
    Path file = folder.resolve("study.jsonl");
    Files.writeString(file, weft("profile", study, "--reduce=max").succeeded().out());

    assertThat(weft("model", file, "--callpath=MPI_Bcast").succeeded().out())
        .containsPattern("mpi->MPI_Bcast +3 s .*max +3")
        .contains("I/O overtakes the remaining time at p=334");
  }

  @Test
  void findsTheWallInAnotherToolsMeasurementsByTheHighestLayerOfIo() throws IOException {
    Path file =
        times(
            SCALES,
            Map.of(
                "solve", p -> 60,
                "mpi->MPI_Allreduce", p -> 40.5,
                "mpi->MPI_File_write_all", p -> p,
                "strace->pwrite64", p -> 0.9 * p));

    assertThat(json(file).at("/storage_wall/value").asDouble()).isEqualTo(101);
    assertThat(weft("model", file, "--io=mpi").out()).contains("remaining time at p=20");
    assertThat(weft("model", file, "--io=mpi", "--io=strace").out()).contains("time at p=11");
  }

  @Test
  void saysThatThereIsNoWallWithinReach() throws IOException {
    Path file = times(SCALES, Map.of("wall", p -> 50, "io", p -> 2));

    assertThat(weft("model", file).succeeded().out()).contains("No storage wall up to p=32768");
  }

  @Test
  void holdsOutTheLargestScale() throws IOException {
    Path file = times(List.of(1, 2, 4, 8, 16, 32), Map.of("f", p -> p == 32 ? 128 : 2 * p));

    JsonNode trial = json(file, "--holdout", "--modeler=basic").at("/models/0/holdout/0");

    assertThat(trial.path("point")).hasToString("{\"p\":32}");
    assertThat(trial.path("actual").asDouble()).isEqualTo(128);
    assertThat(trial.path("error").asDouble()).isCloseTo(-0.5, withinPercentage(0.01));
    assertThat(weft("model", file, "--holdout", "--modeler=basic").out()).contains("-50.0%");
  }

  @Test
  void saysWhatToMeasureNextAndStillGivesAModel() throws IOException {
    Path file = times(List.of(2, 4, 8), Map.of("f", p -> p));

    assertThat(weft("model", file).succeeded().out()).contains("measure p=16 and p=32 next");
    Outcome csv = weft("model", file, "--format=csv");
    assertThat(csv.csv()).hasSize(1);
    assertThat(csv.err()).contains("p=16");
  }

  @Test
  void saysWhenNoFormulaFitsWell() throws IOException {
    Path file = times(List.of(1, 2, 3, 4, 5, 6), Map.of("=zigzag", p -> p % 2 == 0 ? 100 : 10));

    assertThat(weft("model", file).succeeded().out()).contains("no formula fits well");
    assertThat(weft("model", file, "--format=csv").csv().get(0))
        .containsEntry("fits_well", "false")
        .containsEntry("callpath", "'=zigzag");
  }

  @Test
  void saysThatAFlatNoisySeriesMayStillGrowButOnlyFarOut() throws IOException {
    Path file =
        times(SCALES, Map.of("flat", p -> p == 4 || p == 32 ? 40.1 : 39.9, "exact", p -> 7));

    assertThat(weft("model", file, "--predict=p=4096").succeeded().out())
        .containsPattern("flat .* the data cannot rule out growth\n")
        .containsPattern("exact .* 7\n")
        .contains("For flat (time), the data cannot rule out growth.");
    assertThat(weft("scaling", file, "--weak", "--callpath=flat").succeeded().out())
        .contains("the data cannot rule out growth.");
    assertThat(weft("model", file, "--predict=p=64").succeeded().out()).doesNotContain("rule out");
  }

  @Test
  void modelsByEitherOfTwoParametersThatChangeTogether() {
    for (int p : SCALES) {
      new StudyJob(p, p).parameter("param.n", 100 * p).write(folder.resolve("p" + p));
    }

    for (String point : List.of("p=64", "n=6400")) {
      assertThat(json(folder, "--predict", point).at("/models/0/predictions/0/value").asDouble())
          .isCloseTo(64, withinPercentage(0.01));
    }
  }

  @Test
  void refusesRunsThatAreNotLabelledAlike() {
    new StudyJob(1, 1).write(folder.resolve("plain"));

    Outcome outcome = weft("model", study, folder);

    assertThat(outcome.status()).isOne();
    assertThat(outcome.err())
        .hasLineCount(1)
        .contains(",n=500 and at p=1,", "different parameters");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2 | --predict=p=64       | varies n, so give that too",
        "2 | --predict=p=64,q=1   | no parameter q; it varies p, n",
        "2 | --predict=p=0,n=1    | above 0",
        "2 | --predict=1024       | not NAME=NUMBER",
        "2 | --predict=p=NaN      | not NAME=NUMBER",
        "1 | --metric=bytes       | the metrics time"
      })
  void namesWhatIsWrongWithAnOption(int status, String option, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "p,n,time\n1,1,1\n2,1,2\n1,2,3\n");

    Outcome outcome = weft("model", file, option);

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).contains(cause);
  }
}
