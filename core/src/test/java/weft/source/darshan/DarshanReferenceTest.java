package weft.source.darshan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.source.InputFile;
import weft.source.ReadRows;
import weft.table.CallRow;
import weft.table.EndpointRow;
import weft.table.IoBinRow;
import weft.table.IoSizeRow;
import weft.table.JobRow;
import weft.table.ProfileRow;

/** Real logs against what darshan-parser and darshan-dxt-parser print of them. */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class DarshanReferenceTest {
  private record Traced(String key, double startS, double endS) {}

  static List<Path> parserTexts() throws IOException {
    return texts(".parser.txt");
  }

  static List<Path> dxtTexts() throws IOException {
    return texts(".dxt.txt");
  }

  @ParameterizedTest
  @MethodSource("parserTexts")
  void givesTheParsersTotals(Path text) throws IOException {
    List<String> lines = lines(text);
    List<String> totals =
        lines.stream().filter(line -> line.matches("total_.*|# \\w+: .*")).toList();
    ReadRows rows = ReadRows.of(new DarshanFormat(), logOf(text));

    for (String module : List.of("POSIX", "MPIIO", "STDIO")) {
      checkModule(rows, "total_" + module, totals);
    }
    // The parser leaves this one time unswapped in the old POSIX records of big-endian logs.
    if (Header.byteOrder(new InputFile(logOf(text)).head()).get() == ByteOrder.LITTLE_ENDIAN) {
      checkTime(rows.profile("posix", "metadata"), sum(totals, "total_POSIX_F_META_TIME"));
    }
    checkTime(rows.profile("mpiio", "metadata"), sum(totals, "total_MPIIO_F_META_TIME"));
    checkTime(rows.profile("stdio", "metadata"), sum(totals, "total_STDIO_F_META_TIME"));
    assertThat(rows.all(EndpointRow.class).size()).isEqualTo((int) sum(totals, "# nprocs"));
    assertThat(totals).contains("# jobid: " + rows.all(JobRow.class).get(0).job());
    assertThat(rows.warnings.stream().anyMatch(warning -> warning.contains("incomplete")))
        .isEqualTo(lines.stream().anyMatch(line -> line.contains("contains incomplete data")));
    assertThat(rows.all(IoBinRow.class).stream().mapToLong(IoBinRow::bytesWritten).sum())
        .isEqualTo(heat(lines, "WRITE"));
    assertThat(rows.all(IoBinRow.class).stream().mapToLong(IoBinRow::bytesRead).sum())
        .isEqualTo(heat(lines, "READ"));
    assertThat(
            rows.all(IoSizeRow.class).stream()
                .filter(row -> row.minBytes() == 1025)
                .mapToDouble(IoSizeRow::writes)
                .sum())
        .isEqualTo(sum(totals, "total_\\w+_SIZE_WRITE(_AGG)?_1K_10K"));
  }

  @ParameterizedTest
  @MethodSource("dxtTexts")
  void givesEverySegment(Path text) throws IOException {
    List<Traced> expected = new ArrayList<>();
    String file = "";
    for (String line : lines(text)) {
      if (line.contains("file_name: ")) {
        file = line.replaceFirst(".*file_name: ", "");
      } else if (line.strip().startsWith("X_")) {
        String[] cells = line.strip().split("\\s+", -1);
        String api = cells[0].substring(2).toLowerCase(Locale.ROOT);
        String key = String.join(" ", api, cells[1], cells[2], cells[5], file);
        expected.add(new Traced(key, Double.parseDouble(cells[6]), Double.parseDouble(cells[7])));
      }
    }
    ReadRows rows = ReadRows.of(new DarshanFormat(), logOf(text));
    long startNs = rows.all(JobRow.class).get(0).startNs();
    Comparator<Traced> order = Comparator.comparing(Traced::key).thenComparing(Traced::startS);
    List<Traced> actual =
        rows.all(CallRow.class).stream().map(call -> traced(call, startNs)).sorted(order).toList();
    expected.sort(order);

    assertThat(actual).hasSameSizeAs(expected);
    for (int i = 0; i < actual.size(); i++) {
      assertThat(actual.get(i).key()).isEqualTo(expected.get(i).key());
      assertThat(actual.get(i).startS()).isCloseTo(expected.get(i).startS(), within(0.51e-4));
      assertThat(actual.get(i).endS()).isCloseTo(expected.get(i).endS(), within(0.51e-4));
    }
  }

  private static Traced traced(CallRow call, long jobStartNs) {
    double startS = (call.startNs() - jobStartNs) / 1e9;
    String key =
        "%s %s %s %s %s"
            .formatted(call.api(), call.endpoint(), call.name(), call.bytes(), call.file());
    return new Traced(key, startS, startS + call.durationNs() / 1e9);
  }

  private static void checkModule(ReadRows rows, String prefix, List<String> totals) {
    String api = prefix.substring("total_".length()).toLowerCase(Locale.ROOT);
    for (String name : List.of("read", "write", "open", "seek", "stat")) {
      String counter = "(_INDEP|_COLL|_SPLIT|_NB)?_" + name.toUpperCase(Locale.ROOT) + "S";
      assertThat(rows.profile(api, name).stream().mapToDouble(ProfileRow::calls).sum())
          .as(api + " " + name)
          .isEqualTo(sum(totals, prefix + counter));
    }
    for (List<String> way : List.of(List.of("read", "READ"), List.of("write", "WRITTEN"))) {
      List<ProfileRow> own = rows.profile(api, way.get(0));
      assertThat(own.stream().mapToDouble(row -> Objects.requireNonNull(row.bytes())).sum())
          .isEqualTo(sum(totals, prefix + "_BYTES_" + way.get(1)));
      checkTime(own, sum(totals, prefix + "_F_" + way.get(0).toUpperCase(Locale.ROOT) + "_TIME"));
    }
  }

  private static void checkTime(List<ProfileRow> rows, double seconds) {
    assertThat(rows.stream().mapToLong(row -> Objects.requireNonNull(row.timeNs())).sum() / 1e9)
        .isCloseTo(seconds, within(1e-6));
  }

  private static double sum(List<String> lines, String key) {
    return lines.stream()
        .filter(line -> line.matches(key + ": .*"))
        .mapToDouble(line -> Double.parseDouble(line.replaceFirst(".*: ", "")))
        .sum();
  }

  private static long heat(List<String> lines, String way) {
    return lines.stream()
        .filter(line -> line.startsWith("HEATMAP\t") && line.contains("_" + way + "_BIN_"))
        .mapToLong(line -> Long.parseLong(line.split("\t", -1)[4]))
        .sum();
  }

  private static List<Path> texts(String kind) throws IOException {
    try (Stream<Path> all =
        Files.walk(Path.of(System.getenv("WEFT_REFERENCE_DATA"), "models/darshan"))) {
      return all.filter(path -> path.toString().contains(kind)).sorted().toList();
    }
  }

  private static Path logOf(Path text) {
    return Path.of(text.toString().replaceFirst("\\.(parser|dxt)\\.txt(\\.gz)?$", ".darshan"));
  }

  private static List<String> lines(Path text) throws IOException {
    try (BufferedReader in = new InputFile(text).openText()) {
      return in.lines().toList();
    }
  }
}
