package weft.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.TomlFile;
import weft.source.jobs.AppRules;

/** The limits that hold for every format. Each format's own are tested with its reader. */
class LimitsTest {
  @TempDir Path folder;

  @Test
  void refuses64GibOfZerosAfterItsFirstQuarterGigabyte() throws IOException {
    byte[] frame = Zstd.compress(new byte[1 << 24]);
    Path bomb = folder.resolve("bomb.zst");
    try (OutputStream out = Files.newOutputStream(bomb)) {
      for (int i = 0; i < 1 << 12; i++) {
        out.write(frame);
      }
    }

    try (InputStream in = new InputFile(bomb).open()) {
      in.skipNBytes(255 << 20);
      assertThatThrownBy(() -> in.skipNBytes(2 << 20))
          .isInstanceOf(WeftException.class)
          .hasMessageContaining("bomb.zst unpacks to over 800 times its size");
    }
  }

  @Test
  void refusesAnXzHeaderThatAsksForAGigabyte() throws IOException {
    Path file = folder.resolve("greedy.xz");
    try (OutputStream out = new XZCompressorOutputStream(Files.newOutputStream(file))) {
      out.write('x');
    }
    // The first block's header has 8 bytes and a checksum. Its fifth is the dictionary's size.
    int header = 12;
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
    CRC32 sum = new CRC32();
    sum.update(bytes.put(header + 4, (byte) 36).array(), header, 8);
    Files.write(file, bytes.putInt(header + 8, (int) sum.getValue()).array());

    assertThatThrownBy(() -> new InputFile(file)).hasMessageContainingAll("greedy.xz", "limit");
  }

  @Test
  void refusesAManifestThatNestsWithoutEnd() throws IOException {
    Files.writeString(folder.resolve("manifest.json"), "[".repeat(100_000));

    assertThatThrownBy(() -> Manifest.read(folder)).hasMessageContaining("more deeply nested");
  }

  @Test
  void refusesTomlThatNestsWithoutEnd() {
    for (String text :
        new String[] {"a = " + "[".repeat(100_000), "a" + ".a".repeat(100_000) + " = 1"}) {
      assertThatThrownBy(() -> new TomlFile("file", "").parse("deep.toml", new StringReader(text)))
          .isInstanceOf(WeftException.class)
          .hasMessageStartingWith("deep.toml:1");
    }
  }

  /** Searches that began anew at each character of such a run took minutes. */
  @ParameterizedTest
  @CsvSource({
    "ibdiagnet-dump, Ty : GUID : Symbol BER, ' ', x",
    "job-stats, job_stats, 1, ':'",
    "values, 1, ' ', x",
    "values, 1, 1, '!'"
  })
  @Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void passesALongRunOnce(String target, String before, String unit, String after)
      throws IOException {
    String line = before + unit.repeat(65_000) + after + "\n";
    FuzzTarget parser = new FuzzTarget(target, folder);

    assertThatNoException()
        .isThrownBy(() -> parser.accept(line.repeat(20).getBytes(StandardCharsets.UTF_8)));
  }

  @Test
  void refusesARuleForNamesThatBacktracksWithoutEnd() throws IOException {
    AppRules rules =
        AppRules.read(
            Files.writeString(folder.resolve("apps.toml"), "md = '.*lmp'\nx = '(.*a){20}b'"));

    assertThat(rules.appOf("b".repeat(1000))).hasSize(1000);
    assertThatThrownBy(() -> rules.appOf("a".repeat(60)))
        .hasMessageContainingAll("apps.toml, line 2", "takes too long");
  }
}
