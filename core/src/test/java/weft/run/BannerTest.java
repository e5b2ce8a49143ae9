package weft.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.SourceFormat;

class BannerTest {
  @ParameterizedTest
  @CsvSource({
    "IOR-3.3.0: MPI Coordinated Test of Parallel I/O, ior",
    "'# Benchmarking P_Write_Shared', imb-io"
  })
  void findsABenchmarkBelowALongBanner(String title, String format, @TempDir Path folder)
      throws IOException {
    String banner = "Loading the modules of this job\n".repeat(1000);
    Path file = Files.writeString(folder.resolve("job.out"), banner + title + "\n");

    assertThat(new Formats(LogHints.NONE).recognize(new InputFile(file)).map(SourceFormat::name))
        .contains(format);
  }
}
