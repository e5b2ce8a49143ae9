package weft.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.SourceFormat;

class InputsTest {
  private static final String TABLE = "p,time\n1,2\n";
  private static final String AMBIGUOUS = "p,steps,time\n1,10,5\n2,20,6\n";

  @TempDir Path folder;

  @Test
  void skipsTheOtherFilesOfAFolderAndSaysWhyOneCameClose() throws IOException {
    write("LICENSE", "Copyright 2026\n");
    write("slurm-17.out", "");
    write("steps.csv", AMBIGUOUS);
    write("times.csv", TABLE);

    Inputs inputs = Inputs.find(List.of(folder));
    assertThat(inputs.files().values()).map(List::size).containsExactly(1);
    assertThat(inputs.skippedWarning().orElseThrow()).contains("3 files", "param:steps");
  }

  @Test
  void saysWhatIsWrongWithAFileThatWasNamed() throws IOException {
    Map.of(
            write("a", AMBIGUOUS), "param:steps",
            write("b", ""), "is empty",
            write("c", "{\"params\":{\"p\":2},\"valeu\":1}"), "line 1: it has no \"value\"",
            write("d", "{\"write_sync\":{}}"), "TMIO",
            write("e", "Dear all"), "no format that Weft knows")
        .forEach(
            (file, message) ->
                assertThatThrownBy(() -> Inputs.find(List.of(file)))
                    .hasMessageContainingAll(file.toString(), message));
  }

  @ParameterizedTest
  @CsvSource({
    "study/weak.v2.csv, weak.v2",
    "study/times.csv.gz, times",
    "study/times.1024, times.1024",
    "study/a.csv study/b.csv, study",
    "log/opensm.log.2.gz, opensm",
    "log/opensm.log log/opensm.log.1 log/opensm.log-20250617.gz, opensm",
    "logs/sm1/opensm.log logs/sm2/opensm.log, logs",
    "study/p1/a.csv study/p2/a.csv, study"
  })
  void namesRawFilesAfterTheFileOrTheirCommonFolder(String files, String name) throws IOException {
    for (String file : files.split(" ", -1)) {
      write(file, TABLE);
    }

    assertThat(Inputs.find(List.of(folder)).rawName()).isEqualTo(name);
  }

  /** Beside the data lie the output of other parsers, licences and notes. */
  @ParameterizedTest
  @CsvSource({
    "models/darshan, darshan",
    "models/tau, tau",
    "models/ior, ior",
    "models/imb-io, imb-io",
    "models/strace, strace",
    "models/extrap/formats, extrap",
    "models/extrap/cube, cube",
    "packets/softroce, capture"
  })
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void takesNoFileOfOneFormatForAnother(String data, String format) throws IOException {
    try (Stream<Path> paths = Files.walk(Path.of(System.getenv("WEFT_REFERENCE_DATA"), data))) {
      assertThat(
              paths
                  .filter(Files::isRegularFile)
                  .flatMap(
                      path -> new Formats(LogHints.NONE).recognize(new InputFile(path)).stream())
                  .map(SourceFormat::name))
          .containsOnly(format);
    }
  }

  private Path write(String name, String content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.resolve("..").normalize());
    return Files.writeString(file, content);
  }
}
