package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the sizes on the wire with the histograms that Open MPI's monitoring kept. */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class CapturedSizesTest {
  /** Bucket 0 is for empty messages, and bucket k for sizes of k bits. */
  private static final int BUCKETS = 66;

  private static final int HISTOGRAM_FIELD = 5;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cg-S-openib-8",
        "mg-S-openib-8",
        "ft-S-openib-4",
        "is-S-ucx-8",
        "bt-S-ucx-9",
        "mixed-ucx-4"
      })
  void sizesFallInTheBucketsThatOpenMpiCounted(String name) throws IOException {
    Path folder = Path.of(System.getenv("WEFT_REFERENCE_DATA"), "packets/softroce");
    long[] counts = new long[BUCKETS];
    for (Map<String, String> row :
        weft("distribution", folder.resolve(name + ".pcap.gz"), "--format=csv").csv()) {
      int bits = Long.SIZE - Long.numberOfLeadingZeros(Long.parseLong(row.get("value")));
      counts[bits] += Long.parseLong(row.get("count"));
    }

    assertThat(counts).containsExactly(monitored(folder.resolve(name + ".monitoring")));
  }

  /** Each rank has a node of its own, so all but its sends to itself cross the wire. */
  private static long[] monitored(Path folder) throws IOException {
    long[] counts = new long[BUCKETS];
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        for (String line : Files.readAllLines(file)) {
          String[] fields = line.split("\t", -1);
          if (fields[0].matches("[EI]")
              && fields.length > HISTOGRAM_FIELD
              && !fields[1].equals(fields[2])) {
            String[] histogram = fields[HISTOGRAM_FIELD].split(",", -1);
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
              counts[bucket] += Long.parseLong(histogram[bucket].strip());
            }
          }
        }
      }
    }
    return counts;
  }
}
