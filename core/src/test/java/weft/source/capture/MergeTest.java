package weft.source.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.source.capture.TestPacket.SEND_ONLY;
import static weft.source.capture.TestPacket.bytes;
import static weft.source.capture.TestPacket.join;
import static weft.source.capture.TestPacket.out;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.source.capture.TestCapture.Shot;
import weft.table.FlowRow;

/**
 * Several files and interfaces. They are cut from one capture of four hosts with loss, whose matrix
 * is known from Open MPI's monitoring, and whose 2,863 packets include 18 resends.
 */
class MergeTest {
  private static final long SECOND_NS = 1_000_000_000;

  @TempDir Path folder;

  private final TestCapture whole = TestCapture.fixture("phases-openib-4-loss");

  MergeTest() throws IOException {}

  @Test
  void readsARotatedSetInAnyOrder() throws IOException {
    List<TestCapture> parts = rotated(whole, 37);
    Collections.shuffle(parts, new Random(1));

    assertWhole(Outcome.of(folder, parts.toArray(TestCapture[]::new)));
  }

  @Test
  void aResendAfterARotationIsStillAResend() throws IOException {
    TestCapture capture =
        TestCapture.of(
            out(SEND_ONLY, 1, 1), out(SEND_ONLY, 2, 1), out(SEND_ONLY, 2, 1), out(SEND_ONLY, 3, 1));

    assertThat(
            Outcome.of(folder, capture.slice(0, 2), capture.slice(2, 4)).sum(FlowRow::retransmits))
        .isOne();
  }

  @Test
  void mergesHostsWhoseClocksAndSnapLengthsDiffer() throws IOException {
    for (long skewNs : new long[] {0, 3_000_000, 2 * SECOND_NS, -3600 * SECOND_NS}) {
      Outcome outcome =
          Outcome.of(
              folder,
              at(0).snap(400),
              at(1).later(skewNs),
              at(2).later(-skewNs).snap(330),
              at(3).later(3 * skewNs));

      assertWhole(outcome);
      assertThat(durationNs(outcome)).isEqualTo(durationNs(Outcome.of(folder, whole)));
    }
  }

  @Test
  void mergesTheRotatedSetsOfSeveralHosts() throws IOException {
    List<TestCapture> parts = new ArrayList<>();
    for (int host = 0; host < 4; host++) {
      parts.addAll(rotated(at(host).snap(400).later(host * 7L * SECOND_NS), 300 + 50 * host));
    }

    assertWhole(Outcome.of(folder, parts.toArray(TestCapture[]::new)));
  }

  @Test
  void oneHostFillsTheGapsOfAnother() throws IOException {
    Random random = new Random(1);
    TestCapture lossy = whole.keep(shot -> random.nextInt(10) > 0);

    assertWhole(Outcome.of(folder, lossy.later(-5 * SECOND_NS), whole));
  }

  @Test
  void aCopyOfAFileAddsNothing() throws IOException {
    assertWhole(Outcome.of(folder, whole, whole));
  }

  @Test
  void countsAPacketThatAMirrorPortShowsTwiceOnce() throws IOException {
    assertWhole(Outcome.of(folder, twice(1, (frame, port) -> frame)));
  }

  @Test
  void countsAPacketOnTwoInterfacesOnce() throws IOException {
    assertWhole(
        Outcome.of(folder, twice(1, (frame, port) -> frame).pcapng(ByteOrder.LITTLE_ENDIAN)));
    assertWhole(
        Outcome.of(
            folder,
            rotated(twice(1, (frame, port) -> frame), 400).stream()
                .map(part -> part.pcapng(ByteOrder.BIG_ENDIAN))
                .toArray(byte[][]::new)));
    assertWhole(Outcome.of(folder, twice(113, (frame, port) -> join(new byte[2], frame))));
    assertWhole(
        Outcome.of(
            folder,
            twice(
                276,
                (frame, port) ->
                    join(
                        bytes(frame[12], frame[13], 0, 0, 0, 0, 0, 2 + port),
                        new byte[12],
                        Arrays.copyOfRange(frame, 14, frame.length)))));
  }

  private TestCapture twice(int linkType, BiFunction<byte[], Integer, byte[]> wrap) {
    List<Shot> shots = new ArrayList<>();
    for (Shot shot : whole.shots()) {
      for (int port = 0; port < 2; port++) {
        byte[] frame = wrap.apply(shot.bytes(), port);
        shots.add(new Shot(shot.timeNs() + 2000L * port, port, frame, frame.length));
      }
    }
    return new TestCapture(linkType, shots);
  }

  /** What the host's own port would have seen of the IPv4 traffic. */
  private TestCapture at(int host) {
    return whole.keep(shot -> shot.bytes()[29] == 10 + host || shot.bytes()[33] == 10 + host);
  }

  private static List<TestCapture> rotated(TestCapture capture, int frames) {
    List<TestCapture> parts = new ArrayList<>();
    for (int from = 0; from < capture.shots().size(); from += frames) {
      parts.add(capture.slice(from, Math.min(from + frames, capture.shots().size())));
    }
    return parts;
  }

  private static long durationNs(Outcome outcome) {
    List<FlowRow> flows = outcome.rows(FlowRow.class);
    return flows.stream().mapToLong(FlowRow::endNs).max().orElseThrow()
        - flows.stream().mapToLong(FlowRow::startNs).min().orElseThrow();
  }

  private static void assertWhole(Outcome outcome) throws IOException {
    List<String> truth =
        Files.readAllLines(Path.of("src/test/resources/captures/phases-openib-4-loss.truth.tsv"))
            .stream()
            .filter(line -> line.endsWith("\t1"))
            .map(line -> String.join(" ", Arrays.copyOf(line.split("\t", -1), 4)))
            .toList();
    assertThat(outcome.matrix()).hasSize(12).isEqualTo(truth);
    assertThat(outcome.sum(FlowRow::packets)).isEqualTo(2863);
    assertThat(outcome.sum(FlowRow::retransmits)).isEqualTo(18);
    assertThat(outcome.warnings).isEmpty();
  }
}
