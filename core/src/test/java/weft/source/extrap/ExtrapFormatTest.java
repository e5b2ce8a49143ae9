package weft.source.extrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.ReadStudy;

/** JSON is written with single quotes here. */
class ExtrapFormatTest {
  private static final ExtrapFormat FORMAT = new ExtrapFormat();
  private static final List<String> STUDY =
      List.of("p:2,n:0.5 a;b time 1.5", "p:2,n:0.5 a;b time 1.5", "p:4,n:0.5 a;b time 3.0");
  private static final String LINES =
      """
      {'params':{'p':2,'n':0.5},'callpath':'a;b','metric':'time','value':1.5,'run':{'value':[9]}}
      {'params':{'p':2.0,'n':0.5},'callpath':'a;b','metric':'time','value':1.5}

      {'value':[3],'params':{'n':0.5,'p':'4'},'callpath':'a;b','metric':'time'}
      """;
  private static final String MEASUREMENTS =
      """
      'measurements':{'a;b':{'time':[{'point':[2,0.5],'values':[1.5,1.5]},
        {'values':[3],'point':[4,0.5]}]}}""";
  private static final String TEXT =
      """
      # a comment
      PARAMETER p
      PARAMETER n
      POINTS ( 2 0.5 )(4\t.5)
      METRIC time
      REGION a;b
      DATA 1.5   1.5
      DATA 3e0
      """;

  @TempDir Path folder;

  static Stream<String> sameStudy() {
    String padding = "'note':'" + "x".repeat(5000) + "',";
    return Stream.of(
        LINES,
        "\ufeff" + LINES.replace("\n", "\r\n"),
        LINES.replace("{'params'", "{" + padding + "'params'"),
        LINES.replace("\n", ""),
        LINES.replace(",", ",\n "),
        "[" + LINES.strip().replaceAll("\n+", ",\n") + "]",
        LINES.replace("'params'", "'parameters'").replace(",'", ";'"),
        "{'parameters':['p','n']," + MEASUREMENTS + "}",
        "{" + padding + MEASUREMENTS + ",'parameters':['p','n']}",
        """
        {'measurements':[{'callpath_id':7,'coordinate_id':1,'metric_id':1,'value':1.5},
          {'callpath_id':7,'coordinate_id':1,'metric_id':1,'value':1.5},
          {'callpath_id':7,'coordinate_id':2,'metric_id':1,'value':3}],
         'callpaths':[{'id':7,'name':'a;b'}], 'metrics':[{'id':1,'name':'time'}],
         'parameters':[{'id':2,'name':'n'},{'id':1,'name':'p'}],
         'coordinates':[
          {'id':2,'parameter_value_pairs':[{'parameter_id':2,'parameter_value':0.5},
            {'parameter_id':1,'parameter_value':4}]},
          {'id':1,'parameter_value_pairs':[{'parameter_id':1,'parameter_value':2},
            {'parameter_id':2,'parameter_value':0.5}]}]}
        """,
        TEXT,
        "# header\n".repeat(1000) + TEXT.replace("DATA", "  data").replace("\n", "\r"));
  }

  @ParameterizedTest(name = "form {index}")
  @MethodSource("sameStudy")
  void readsOneStudyFromEveryForm(String content) {
    assertThat(FORMAT.recognizes(new InputFile(write(content)))).isTrue();
    assertThat(read(content).lines()).isEqualTo(STUDY);
    assertThat(read(content).warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{'format_version':1,'parameters':{'p':'4'},'parts':{'measurements':[]}}",
        "{'Version':'4.1','tests':[{'Parameters':{'p':4},'Results':[]}]}",
        "[1, 2]",
        "      PARAMETER (N=10)\n      REAL A(N)\n      DATA A /10*0/\n      CALL F(A)\n      END",
        "A manual\n```\nPARAMETER p\nPOINTS 1 2\nDATA 1\n```\n",
        "A manual\n```\n{'params':{'p':2},'value':1}\n```\n"
      })
  void leavesOtherFilesAlone(String content) {
    assertThat(FORMAT.recognizes(new InputFile(write(content)))).isFalse();
  }

  @Test
  void givesLinesWithoutNamesTheDefaultsOfExtraP() {
    assertThat(read("{'params':{'p':2},'value':1}").lines())
        .containsExactly("p:2 <root> <default> 1.0");
  }

  @Test
  void countsDamagedLinesAndKeepsTheOthers() {
    ReadStudy read = read(LINES + "{'params':{'p':8,'n':1},'value':NaN}\n{'params':{'p'\n" + LINES);

    assertThat(read.rows()).hasSize(6);
    assertThat(read.warnings()).singleElement().asString().contains("2 entries", "line 5");
  }

  @Test
  void keepsWhatComesBeforeTheCutInADocument() {
    ReadStudy read = read("{'parameters':['p','n']," + MEASUREMENTS.split("4,", 2)[0]);

    assertThat(read.lines()).isEqualTo(STUDY.subList(0, 2));
    assertThat(read.warnings()).singleElement().asString().contains("line 2", "cut off");
  }

  @ParameterizedTest
  @ValueSource(strings = {LINES, TEXT})
  void readsBelowTheBannerOfABatchSystem(String content) {
    ReadStudy read = read("srun: job 17 has been allocated resources\n" + content);

    assertThat(read.lines()).isEqualTo(STUDY);
    assertThat(read.warnings()).singleElement().asString().contains("line 1");
  }

  @Test
  void saysWhichPointsAShortTextSeriesIsTakenToLack() {
    ReadStudy read = read(TEXT + "REGION c\nDATA 7\n");

    assertThat(read.lines()).last().isEqualTo("p:2,n:0.5 c time 7.0");
    assertThat(read.warnings()).singleElement().asString().contains("line 10", "last points");
  }

  static Stream<Arguments> wrongFiles() {
    return Stream.of(
        arguments(TEXT + "DATA 4\n", "line 9: more DATA lines than the 2 points"),
        arguments(TEXT.replace("3e0", "3,5"), "line 8: '3,5' is no number"),
        arguments(TEXT.replace("REGION", "REGOIN"), "line 6: 'REGOIN a;b' starts with no keyword"),
        arguments(TEXT.replace("2 0.5", "2"), "line 4: the point '2' does not fit"),
        arguments("\n{'params':{'p':'two'},'value':1}", "line 2: parameter 'p' is no number"),
        arguments("{'params':{'p':2}}", "line 1: it has no \"value\""),
        arguments("{'parameters':['p']," + MEASUREMENTS + "}", "line 1: \"point\" needs one"),
        arguments("{'params':" + " ".repeat(1 << 24), "longer than 16 MiB"),
        arguments("\t{'read_sync':{'total_bytes':3}}", "TMIO"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("wrongFiles")
  void namesThePlaceAndCauseInAWrongFile(String content, String message) {
    assertThatThrownBy(() -> read(content))
        .isInstanceOf(WeftException.class)
        .hasMessageStartingWith(folder.resolve("input").toString())
        .hasMessageContaining(message);
  }

  @Test
  void readsTheMeansOfAnExperiment() throws IOException {
    Path file = folder.resolve("input");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("experiment.json"));
      String json =
          """
          {'Extra-P':'4.2.5','parameters':['p'],'measurements':{'a':{'time':[
            {'coordinate':[2.0],'mean':1.5,'median':1,'std':'nan','values':null}]}}}""";
      zip.write(json.replace('\'', '"').getBytes(UTF_8));
    }

    assertThat(ReadStudy.of(FORMAT, file).lines()).containsExactly("p:2 a time 1.5");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsAnExperimentOfExtraP3InEitherByteOrder(boolean big) throws IOException {
    ByteBuffer out = ByteBuffer.allocate(1000);
    out.order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN).putShort((short) 1);
    put(out, "EXTRAP_EXPERIMENT", "1.0", "Parameter", 0L, "p", "Metric", 0L, "time", "s");
    put(out, "Region", 0L, "a", "a.c", 1L, "Callpath", 0L, 0L, -1L, "Callpath", 1L, 0L, 0L);
    put(out, "Coordinate", 5L, 1L, "p", 8.0, "SomeModelGenerator", "name", 0.5);
    put(out, "ExperimentPoint", 5L, 3L, 1.5, 0.0, 0.0, 0.1, 1.4, 0.0, 0.0, 1.0, 2.0, 0L, 1L);
    put(out, "ExperimentPoint", 5L);
    Path file = Files.write(folder.resolve("input"), Arrays.copyOf(out.array(), out.position()));

    ReadStudy read = ReadStudy.of(FORMAT, file);
    assertThat(read.lines()).containsExactly("p:8 a->a time 1.5");
    assertThat(read.warnings()).singleElement().asString().contains("cut off");
  }

  private static void put(ByteBuffer out, Object... fields) {
    for (Object field : fields) {
      if (field instanceof String text) {
        out.putInt(text.length()).put(text.getBytes(UTF_8));
      } else {
        out.putLong(field instanceof Double real ? Double.doubleToLongBits(real) : (Long) field);
      }
    }
  }

  private Path write(String content) {
    return ReadStudy.write(folder, content.replace('\'', '"'));
  }

  private ReadStudy read(String content) {
    return ReadStudy.of(FORMAT, write(content));
  }
}
