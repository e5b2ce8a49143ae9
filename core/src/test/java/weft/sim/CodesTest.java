package weft.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.fabric.FatTree;

/** The same flows as the CODES simulator moved, with static routing. */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class CodesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "idle-core-4k",
        "idle-pod-4k",
        "incast16",
        "incast64",
        "perm",
        "shift512",
        "victim",
        "victim-control"
      })
  void theMeanTheSlowestAndTheVictimAgree(String name) throws IOException {
    List<Flow> flows =
        rows("flows", name).stream()
            .map(row -> new Flow((int) row[0], (int) row[1], (long) row[2], (long) row[3]))
            .toList();
    double[] codesUs = rows("codes-fct", name).stream().mapToDouble(row -> row[2]).toArray();

    double[] weftUs =
        Flow.completionsNs(FatTree.parse("fat-tree:radix=16,pods=16"), Settings.DEFAULTS, flows)
            .stream()
            .mapToDouble(ns -> ns / 1e3)
            .toArray();

    assertAgree(name, Arrays.stream(weftUs).average(), Arrays.stream(codesUs).average());
    assertAgree(name, Arrays.stream(weftUs).max(), Arrays.stream(codesUs).max());
    if (name.startsWith("victim")) {
      int last = flows.size() - 1;
      assertAgree(name, OptionalDouble.of(weftUs[last]), OptionalDouble.of(codesUs[last]));
    }
  }

  private static void assertAgree(String name, OptionalDouble weftUs, OptionalDouble codesUs) {
    double expected = codesUs.orElseThrow();
    assertThat(weftUs.orElseThrow())
        .isCloseTo(expected, within(name.endsWith("4k") ? 0.02 : 0.02 * expected));
  }

  private static List<double[]> rows(String folder, String name) throws IOException {
    Path file =
        Path.of(System.getenv("WEFT_REFERENCE_DATA"), "fabric/reference", folder, name + ".txt");
    return Files.readAllLines(file).stream()
        .map(line -> Arrays.stream(line.split(" ", -1)).mapToDouble(Double::parseDouble).toArray())
        .toList();
  }
}
