package weft.source.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.source.capture.TestPacket.SEND_ONLY;
import static weft.source.capture.TestPacket.out;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import weft.WeftException;
import weft.table.FlowRow;
import weft.table.MessageRow;
import weft.table.PacketStatsRow;

/** Captures that are cut off or damaged, read through the whole source. */
class DamageTest {
  private static final List<Function<TestCapture, byte[]>> CONTAINERS =
      List.of(
          TestCapture::pcap, capture -> capture.pcapng(ByteOrder.LITTLE_ENDIAN), TestCapture::erf);
  private static final TestCapture FIVE =
      TestCapture.of(IntStream.range(0, 5).mapToObj(psn -> out(SEND_ONLY, psn, 8)).toList());

  @TempDir Path folder;

  @Test
  void aCutInsideAnyRecordLeavesTheFramesBeforeItAndAWarning() throws IOException {
    for (Function<TestCapture, byte[]> container : CONTAINERS) {
      byte[] file = container.apply(FIVE);
      for (int frames = 1; frames < 5; frames++) {
        int start = container.apply(FIVE.slice(0, frames)).length;
        for (int cut = start + 1; cut < container.apply(FIVE.slice(0, frames + 1)).length; cut++) {
          Outcome outcome = Outcome.of(folder, Arrays.copyOf(file, cut));

          assertThat(outcome.messages).hasSize(frames);
          assertThat(outcome.warnings.get(0))
              .contains("is cut off after " + frames, "skipped " + (cut - start) + " byte");
        }
      }
    }
  }

  @Test
  void aCutBeforeTheFirstFrameEndsIsAWarningToo() throws IOException {
    for (int cut : new int[] {4, 20, 30, 60}) {
      assertThat(Outcome.of(folder, Arrays.copyOf(FIVE.pcap(), cut)).warnings.get(0))
          .contains("is cut off after 0 frames");
    }
  }

  @Test
  void aCutCompressedFileGivesAllThatCanBeUnpacked() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed, true)) {
      out.write(FIVE.pcap());
      out.flush();

      Outcome outcome = Outcome.of(folder, packed.toByteArray());

      assertThat(outcome.messages).hasSize(5);
      assertThat(outcome.warnings.get(0)).contains("is cut off after 5 frames");
    }
  }

  @Test
  void readsOnAfterADamagedRecord() throws IOException {
    for (Function<TestCapture, byte[]> container : CONTAINERS) {
      TestCapture ten =
          FIVE.then(
              TestCapture.of(
                  IntStream.range(5, 10).mapToObj(psn -> out(SEND_ONLY, psn, 8)).toList()));
      byte[] file = container.apply(ten);
      int start = container.apply(FIVE).length;
      Arrays.fill(file, start, start + 16, (byte) 0xFF);

      Outcome outcome = Outcome.of(folder, file);

      assertThat(outcome.messages).hasSize(9);
      assertThat(outcome.warnings.get(0))
          .contains(
              "skipped "
                  + (container.apply(ten.slice(0, 6)).length - start)
                  + " bytes, first at offset "
                  + start);
    }
  }

  @Test
  void aWrongLengthSwallowsNoSoundRecord() throws IOException {
    TestCapture forty =
        TestCapture.of(IntStream.range(0, 40).mapToObj(psn -> out(SEND_ONLY, psn, 8)).toList());
    byte[] pcap = forty.pcap();
    pcap[FIVE.pcap().length + 9] = 4;
    byte[] pcapng = forty.pcapng(ByteOrder.LITTLE_ENDIAN);
    pcapng[FIVE.pcapng(ByteOrder.LITTLE_ENDIAN).length + 5] = 4;

    assertThat(Outcome.of(folder, pcap).messages).hasSize(39);
    assertThat(Outcome.of(folder, pcapng).messages).hasSize(39);
  }

  @Test
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void noMutationCrashesOrHangsTheReader() throws IOException {
    int rounds = Integer.getInteger("weft.mutations", 100);
    int read = 0;
    for (String name : List.of("phases-openib-4-loss", "mixed-ucx-4")) {
      TestCapture capture = TestCapture.fixture(name).slice(0, 900);
      for (Function<TestCapture, byte[]> container : CONTAINERS) {
        byte[][] files = {container.apply(capture.snap(100)), container.apply(capture.snap(330))};
        for (int seed = 0; seed < rounds; seed++) {
          Random random = new Random(seed);
          byte[] mutant = mutate(files[seed % 2], random);
          read +=
              survives(
                      seed % 5 == 0
                          ? new byte[][] {mutant, mutate(files[0], random)}
                          : new byte[][] {mutant})
                  ? 1
                  : 0;
        }
      }
    }
    assertThat(read).as("mutants that gave packets").isGreaterThan(4 * rounds);
  }

  private boolean survives(byte[][] files) throws IOException {
    try {
      Outcome outcome = Outcome.of(folder, files);
      assertThat(outcome.rows(PacketStatsRow.class))
          .allMatch(row -> row.startNs() >= 0 && row.startNs() < row.endNs());
      assertThat(outcome.rows(MessageRow.class)).allMatch(row -> row.bytes() >= 0);
      return outcome.sum(FlowRow::packets) > 0;
    } catch (WeftException explained) {
      assertThat(explained).hasMessageMatching(".*(is not a pcap|holds no RDMA).*");
      return false;
    }
  }

  private static byte[] mutate(byte[] file, Random random) {
    byte[] mutant = file.clone();
    for (int changes = 1 << random.nextInt(11); changes > 0; changes--) {
      int at = random.nextInt(random.nextInt(200) == 0 ? 200 : file.length - 8);
      switch (random.nextInt(4)) {
        case 0 -> mutant[at] ^= (byte) (1 << random.nextInt(8));
        case 1 -> mutant[at] = (byte) random.nextInt();
        case 2 -> Arrays.fill(mutant, at, at + 4, (byte) -random.nextInt(2));
        default -> System.arraycopy(file, random.nextInt(file.length - 8), mutant, at, 8);
      }
    }
    return random.nextBoolean()
        ? mutant
        : Arrays.copyOf(mutant, file.length - random.nextInt(1000));
  }
}
