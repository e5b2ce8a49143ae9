package weft.source.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.source.capture.TestPacket.ACKNOWLEDGE;
import static weft.source.capture.TestPacket.DATAGRAM;
import static weft.source.capture.TestPacket.SEND_ONLY;
import static weft.source.capture.TestPacket.back;
import static weft.source.capture.TestPacket.bytes;
import static weft.source.capture.TestPacket.out;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.table.FlowRow;

/** Pairing, and queue pairs that are used again, on synthetic packets. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is allocated here.
class ConnectionsTest {
  @TempDir Path folder;

  @Test
  void pairsByConnectionManagementWithoutAnyAcknowledgement() throws IOException {
    Outcome outcome =
        Outcome.of(
            folder,
            TestCapture.of(
                request(70, 11),
                request(71, 10),
                reply(71, 20),
                out(SEND_ONLY, 1, 1),
                back(SEND_ONLY, 900, 1)));

    assertThat(outcome.flowTo(20))
        .extracting(FlowRow::sourceQp, FlowRow::pairing)
        .containsExactly(10L, 1.0);
    assertThat(outcome.flowTo(10).sourceQp()).isEqualTo(20);
  }

  @Test
  void pairsByAcknowledgementsWhenEveryConnectionStartsAtZero() throws IOException {
    Random random = new Random(1);
    int[] next = new int[36];
    List<Integer> unacknowledged = new ArrayList<>();
    List<TestPacket> packets = new ArrayList<>();
    while (packets.size() < 6000) {
      // Bursts, whose acknowledgements come after all of their sends.
      random.ints(0, next.length).distinct().limit(12).forEach(unacknowledged::add);
      unacknowledged.forEach(i -> packets.add(new TestPacket(1, 2, 100 + i, SEND_ONLY, next[i])));
      unacknowledged.forEach(
          i -> packets.add(new TestPacket(2, 1, 200 + i, ACKNOWLEDGE, next[i]++).aeth(0)));
      unacknowledged.clear();
    }

    Outcome outcome = Outcome.of(folder, TestCapture.of(packets));

    for (int i = 0; i < next.length; i++) {
      assertThat(outcome.flowTo(100 + i).sourceQp()).isEqualTo(200 + i);
    }
  }

  @Test
  void aNewHandshakeStartsNewFlowsButARepeatedOneDoesNot() throws IOException {
    TestPacket send = out(SEND_ONLY, 1, 1);

    Outcome outcome =
        Outcome.of(
            folder,
            TestCapture.of(
                request(70, 10),
                reply(70, 20),
                send,
                request(70, 10),
                reply(70, 20),
                send,
                request(71, 10),
                reply(71, 20),
                send));

    assertThat(outcome.flowTo(20))
        .extracting(FlowRow::payloadBytes, FlowRow::retransmits)
        .containsExactly(2L, 1L);
  }

  @Test
  void aFarSequenceNumberIsANewConnectionAndNeitherAGapNorAResend() throws IOException {
    Outcome outcome =
        Outcome.of(
            folder,
            TestCapture.of(
                out(SEND_ONLY, 0x500000, 1),
                out(SEND_ONLY, 0x100000, 2),
                out(SEND_ONLY, 0x700000, 3)));

    assertThat(outcome.flows()).isEqualTo(3);
    assertThat(outcome.flowTo(20))
        .extracting(FlowRow::payloadBytes, FlowRow::retransmits, FlowRow::missing)
        .containsExactly(6L, 0L, 0L);
  }

  @Test
  void tellsARestartAtZeroFromAResendAfterATimeout() throws IOException {
    TestCapture first =
        TestCapture.of(out(SEND_ONLY, 0, 0).payload(bytes(1, 2, 3)), out(SEND_ONLY, 1, 9));
    TestCapture other =
        TestCapture.of(out(SEND_ONLY, 0, 0).payload(bytes(4, 5, 6)), out(SEND_ONLY, 1, 9));

    assertThat(Outcome.of(folder, first.then(first.later(4_000_000_000L))).messages).hasSize(2);
    assertThat(Outcome.of(folder, first.then(other.later(4_000_000_000L))).messages).hasSize(4);
  }

  private static TestPacket request(int id, int qp) {
    ByteBuffer body = datagram(0x10).putInt(24, id).putLong(32, 0x0106_1144).putInt(56, qp << 8);
    return new TestPacket(1, 2, 1, DATAGRAM, 0).deth(1).payload(body.array());
  }

  private static TestPacket reply(int requestId, int qp) {
    ByteBuffer body =
        datagram(0x13).putInt(24, requestId + 1000).putInt(28, requestId).putInt(36, qp << 8);
    return new TestPacket(2, 1, 1, DATAGRAM, 0).deth(1).payload(body.array());
  }

  private static ByteBuffer datagram(int attribute) {
    return ByteBuffer.allocate(256).put(1, (byte) 7).putShort(16, (short) attribute);
  }
}
