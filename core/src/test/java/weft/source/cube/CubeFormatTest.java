package weft.source.cube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weft.source.cube.SyntheticCube.ANCHOR;
import static weft.source.cube.SyntheticCube.PLAIN;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.ReadStudy;
import weft.source.StudyPoint;
import weft.source.StudySink;
import weft.source.extrap.ExtrapFormat;
import weft.table.MeasurementRow;

class CubeFormatTest {
  private static final CubeFormat FORMAT = new CubeFormat();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void readsExclusiveMeansInEitherByteOrderCompressedOrNot(boolean big, boolean compressed)
      throws IOException {
    ByteOrder order = big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    Path file = new SyntheticCube(order, compressed, ANCHOR).write(folder.resolve("app.p2.r1"));

    assertThat(FORMAT.recognizes(new InputFile(file))).isTrue();
    assertThat(ReadStudy.of(FORMAT, file).lines())
        .containsExactly(
            "p:2 main->a<T>->b visits 5.0",
            "p:2 main time 2.0",
            "p:2 main->a<T> time 4.0",
            "p:2 main->c time 16.0",
            "p:2 main->a<T>->b time 8.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          app.p16.n5.r1 app.p4.n5.r1 app.p4.n5.r2 | p:4 p:4 p:16
          app.x1,5y2 app.x2.5y3                   | x:1.5,y:2 x:2.5,y:3
          app.n1.ranks2.r1 app.n1.ranks4.r1       | ranks:2 ranks:4
          p8.r1 p9.r1                             | p:8 p:9
          scorep-20260105_1200_77                 | p:2
          """)
  void takesTheParametersThatVaryFromFolderNames(String folders, String points) throws IOException {
    assertThat(ReadStudy.of(FORMAT, write(folders.split(" "))).lines())
        .filteredOn(line -> line.contains("visits"))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .containsExactly(points.split(" "));
  }

  @Test
  void refusesFoldersWithOtherParameters() throws IOException {
    Path[] files = write("app.p2", "app.n4");

    assertThatThrownBy(() -> ReadStudy.of(FORMAT, files))
        .isInstanceOf(WeftException.class)
        .hasMessageContainingAll("app.n4", "[n]", "[p]");
  }

  @Test
  void skipsAProfileThatIsCutOff() throws IOException {
    Path[] files = write("app.p2", "app.p4");
    Files.write(files[1], Arrays.copyOf(Files.readAllBytes(files[1]), 2000));

    ReadStudy read = ReadStudy.of(FORMAT, files);
    assertThat(read.lines()).hasSize(5).allMatch(line -> line.startsWith("p:2 "));
    assertThat(read.warnings()).singleElement().asString().contains("1 damaged", "app.p4");
  }

  /** Both pass what the XML parser allows by default since Java 24. */
  @Test
  void readsADeepCallTreeAndManyTemplateNames() throws IOException {
    String templates = "<region id='4'><name>f&lt;T&gt;</name></region>".repeat(60_000);
    String deep = "<cnode calleeId='4'>".repeat(200) + "</cnode>".repeat(200);
    String anchor = ANCHOR.replace("</program>", templates + deep + "</program>");

    assertThat(ReadStudy.of(FORMAT, PLAIN.with(anchor).write(folder.resolve("app.p2"))).lines())
        .hasSize(5)
        .contains("p:2 main time 2.0");
  }

  @Test
  void refusesAnAnchorThatNestsDeeperThanAnyCallTree() throws IOException {
    String deep = "<a>".repeat(20_000) + "</a>".repeat(20_000);
    Path file = PLAIN.with(ANCHOR.replace("</cube>", deep + "</cube>")).write(folder);

    assertThatThrownBy(() -> ReadStudy.of(FORMAT, file))
        .hasMessageContaining("anchor.xml is malformed");
  }

  @Test
  void resolvesNoExternalEntity() throws IOException {
    Path other = Files.writeString(folder.resolve("other"), "outside");
    String doctype = "<!DOCTYPE cube [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><cube ";
    Path file =
        PLAIN
            .with(ANCHOR.replace("<cube ", doctype).replace(">main<", ">&e;<"))
            .write(folder.resolve("app.p2"));

    assertThatThrownBy(() -> ReadStudy.of(FORMAT, file))
        .hasMessageContaining("anchor.xml is malformed");
  }

  @ParameterizedTest
  @CsvSource({"WEAK, 5, 18", "WEAK_THREADED, 10, 18", "STRONG, 10, 36"})
  void summarizesOverLocationsOnTheCommonCallTree(
      CubeSummary.Scaling scaling, double visits, double timeOfMainAndC) throws IOException {
    PLAIN.write(folder.resolve("app.p2"));
    PLAIN.with(ANCHOR.replace(">c<", ">d<")).write(folder.resolve("app.p4"));
    List<String> means = new ArrayList<>();

    CubeSummary.read(
        folder,
        scaling,
        new StudySink() {
          @Override
          public void add(StudyPoint point, String callpath, String metric, double value) {
            means.add(callpath + " " + metric + " " + value);
          }

          @Override
          public void warn(String message) {
            throw new AssertionError(message);
          }
        });

    assertThat(means)
        .contains("main->a<T>->b visits " + visits, "main time " + timeOfMainAndC)
        .noneMatch(line -> line.startsWith("main->c"));
  }

  @Test
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void readsLuleshAsExtraPDoes() throws IOException {
    Path data = Path.of(System.getenv("WEFT_REFERENCE_DATA"), "models/extrap");
    Map<String, Double> expected =
        byKey(ReadStudy.of(new ExtrapFormat(), data.resolve("real/lulesh_scorep.jsonl")));
    try (Stream<Path> paths = Files.walk(data.resolve("cube/lulesh"))) {
      Path[] files = paths.filter(path -> path.endsWith("profile.cubex")).toArray(Path[]::new);
      Map<String, Double> read = byKey(ReadStudy.of(FORMAT, files));

      assertThat(expected)
          .hasSize(600)
          .allSatisfy(
              (key, value) -> assertThat(read.get(key)).isCloseTo(value, withinPercentage(1e-7)));
    }
  }

  private static Map<String, Double> byKey(ReadStudy study) {
    return study.rows().stream()
        .collect(
            Collectors.toMap(
                row -> row.params() + row.callpath() + row.metric(), MeasurementRow::value));
  }

  private Path[] write(String... folders) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String name : folders) {
      files.add(PLAIN.write(folder.resolve(name)));
    }
    return files.toArray(Path[]::new);
  }
}
