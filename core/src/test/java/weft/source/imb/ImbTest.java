package weft.source.imb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.source.InputFile;
import weft.source.ReadRows;
import weft.table.MeasurementRow;

class ImbTest {
  private static final Path SAMPLE =
      Path.of(
          System.getProperty("weft.home"), "core/src/test/resources/io-benchmarks/imb-io_np2.txt");

  @Test
  void givesASeriesInPForEachBenchmarkModeAndSize() {
    ReadRows rows = ReadRows.of(new ImbFormat(), SAMPLE);

    assertThat(new ImbFormat().recognizes(new InputFile(SAMPLE))).isTrue();
    assertThat(rows.all(MeasurementRow.class))
        .extracting("params", "callpath", "metric", "value")
        .contains(
            tuple("{\"p\":1}", "imb-io->S_Write_Indv->aggregate 2KiB", "time", 95.75 / 1e6),
            tuple("{\"p\":1}", "imb-io->S_Write_Indv->non-aggregate 2KiB", "bandwidth", 0.8e6),
            tuple("{\"p\":2}", "imb-io->Open_Close", "time", 155201.14 / 1e6));
    assertThat(rows.profile("mpiio", "P_Read_Expl"))
        .extracting("site", "calls", "bytes", "timeNs")
        .contains(tuple("p=2 aggregate 1KiB", 10L, 5 * 1024L, 48_900L));
    assertThat(rows.warnings).isEmpty();
  }

  @Test
  void keepsTheRowsBeforeACut(@TempDir Path folder) throws IOException {
    String text = Files.readString(SAMPLE);
    Path cut = Files.writeString(folder.resolve("cut"), text.substring(0, text.indexOf("5.75")));
    ReadRows rows = ReadRows.of(new ImbFormat(), cut);

    assertThat(rows.profile("mpiio", "S_Write_Indv")).hasSize(2);
    assertThat(String.join("\n", rows.warnings)).contains("did not finish", "skipped 1 result");
  }
}
