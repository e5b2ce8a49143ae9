package weft.run;

import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Inputs that once crashed a parser, each in the folder of its {@link FuzzTarget}. */
class FuzzFindingsTest {
  private static final Path FINDINGS = Path.of("src/test/resources/fuzz");

  static List<Path> findings() throws IOException {
    try (Stream<Path> paths = Files.walk(FINDINGS)) {
      return paths.filter(Files::isRegularFile).map(FINDINGS::relativize).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("findings")
  void readsOrRefusesWithAMessage(Path finding, @TempDir Path folder) throws IOException {
    FuzzTarget target = new FuzzTarget(finding.getName(0).toString(), folder);
    byte[] input = Files.readAllBytes(FINDINGS.resolve(finding));

    assertThatNoException().isThrownBy(() -> target.accept(input));
  }
}
