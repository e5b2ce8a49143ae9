package weft.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.merge.Merger;
import weft.source.InputFile;
import weft.source.Source;
import weft.source.recording.RecordingFormat;
import weft.table.CallRow;
import weft.table.Row;
import weft.table.RowSink;

/** One host's trace is harmed, and the other's is whole: ranks 0 and 1, with 28 MPI calls each. */
class DamagedRecordingTest {
  private static final int WHOLE_HOST_CALLS = 56;
  private static final int HEADER_BYTES = 80;

  @TempDir Path folder;
  private byte[] trace;

  private static final class Read implements RowSink {
    private final List<String> warnings = new ArrayList<>();
    private int mpiCalls;

    @Override
    public void add(Row row) {
      mpiCalls += row instanceof CallRow call && call.api().startsWith("mpi") ? 1 : 0;
    }

    @Override
    public void warn(String message) {
      warnings.add(message);
    }
  }

  @BeforeEach
  void copyTheRecording() throws IOException {
    Files.write(folder.resolve("node1.trace"), withoutLibraries("node1.trace"));
    trace = withoutLibraries("node2.trace");
  }

  /** Looking sites up in the real libraries would take most of each read. */
  private static byte[] withoutLibraries(String name) throws IOException {
    String text = Files.readString(FormatOneTest.FIXTURES.resolve("raw").resolve(name), ISO_8859_1);
    return resealed(
        text.replaceAll("/(lib|bin|tmp)/", "/nil/").getBytes(ISO_8859_1),
        (bytes, first, length) -> {});
  }

  private interface Harm {
    void apply(ByteBuffer bytes, int firstRecord, int length);
  }

  private static byte[] resealed(byte[] blocks, Harm harm) {
    ByteBuffer bytes = ByteBuffer.wrap(blocks.clone()).order(ByteOrder.LITTLE_ENDIAN);
    for (int block = 0; block < blocks.length; block += HEADER_BYTES + bytes.getInt(block + 16)) {
      int length = bytes.getInt(block + 16);
      harm.apply(bytes, block + HEADER_BYTES, length);
    }
    return Checksums.mended(bytes.array());
  }

  @Test
  void aCutAnywhereKeepsTheRestAndWarns() throws IOException {
    for (int length = 0; length < trace.length; length += 37) {
      Read read = read(Arrays.copyOf(trace, length));

      assertThat(read.mpiCalls).isBetween(WHOLE_HOST_CALLS, 2 * WHOLE_HOST_CALLS);
      assertThat(read.mpiCalls == 2 * WHOLE_HOST_CALLS || !read.warnings.isEmpty()).isTrue();
    }
  }

  @Test
  void countsRepeatedBlocksOnceAndStepsOverATornOne() throws IOException {
    ByteBuffer twice = ByteBuffer.allocate(2 * trace.length + 90);
    Read read = read(twice.put(trace, 0, 90).put(trace).put(trace).array());

    assertThat(read.mpiCalls).isEqualTo(2 * WHOLE_HOST_CALLS);
    assertThat(read.warnings).singleElement().asString().contains("node2.trace", "90 bytes");
  }

  /** With the checksums made right again, so that the nonsense reaches the decoder. */
  @Test
  void nonsenseInsideABlockIsSurvived() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      byte[] harmed =
          resealed(
              trace,
              (bytes, first, length) -> {
                if (length > 0 && random.nextInt(4) == 0) {
                  bytes.put(first + random.nextInt(length), (byte) random.nextInt());
                }
              });

      assertThat(read(harmed).mpiCalls).isGreaterThanOrEqualTo(WHOLE_HOST_CALLS);
    }
  }

  private Read read(byte[] harmed) throws IOException {
    Path file = Files.write(folder.resolve("node2.trace"), harmed);
    List<InputFile> files =
        List.of(new InputFile(folder.resolve("node1.trace")), new InputFile(file));
    Source source = new RecordingFormat().group(files).get(0);
    Read read = new Read();
    try (Merger merger = new Merger(folder)) {
      source.survey(merger);
      source.read(merger.finish(read), read);
    }
    return read;
  }
}
