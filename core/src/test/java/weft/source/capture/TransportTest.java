package weft.source.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static weft.source.capture.TestPacket.ACKNOWLEDGE;
import static weft.source.capture.TestPacket.CNP;
import static weft.source.capture.TestPacket.DATAGRAM;
import static weft.source.capture.TestPacket.READ_FIRST;
import static weft.source.capture.TestPacket.READ_LAST;
import static weft.source.capture.TestPacket.READ_MIDDLE;
import static weft.source.capture.TestPacket.READ_REQUEST;
import static weft.source.capture.TestPacket.SEND_FIRST;
import static weft.source.capture.TestPacket.SEND_LAST;
import static weft.source.capture.TestPacket.SEND_MIDDLE;
import static weft.source.capture.TestPacket.SEND_ONLY;
import static weft.source.capture.TestPacket.WRITE_FIRST;
import static weft.source.capture.TestPacket.WRITE_LAST;
import static weft.source.capture.TestPacket.back;
import static weft.source.capture.TestPacket.out;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.table.FlowRow;
import weft.table.PacketStatsRow;

/** Reassembly, resends and gaps, on synthetic packets. */
class TransportTest {
  @TempDir Path folder;

  @Test
  void joinsAMessageAcrossTheWrapOfSequenceNumbers() throws IOException {
    Outcome outcome =
        read(
            out(SEND_FIRST, 0xFFFFFE, 256),
            out(SEND_MIDDLE, 0xFFFFFF, 256),
            out(SEND_LAST, 0, 3),
            out(SEND_ONLY, 1, 0));

    assertThat(outcome.messages).containsExactly("SEND 515", "SEND 0");
    assertThat(outcome.sum(FlowRow::retransmits) + outcome.sum(FlowRow::missing)).isZero();
  }

  @Test
  void countsAResentPacketOnceAsPayloadAndTwiceOnTheWire() throws IOException {
    Outcome outcome =
        read(
            out(SEND_ONLY, 5, 100),
            back(ACKNOWLEDGE, 5, 0).aeth(0x2C),
            out(SEND_ONLY, 5, 100),
            back(ACKNOWLEDGE, 5, 0));

    assertThat(outcome.messages).containsExactly("SEND 100");
    assertThat(outcome.flowTo(20))
        .extracting(
            FlowRow::packets, FlowRow::wireBytes, FlowRow::payloadBytes, FlowRow::retransmits)
        .containsExactly(2L, 316L, 100L, 1L);
    assertThat(outcome.flowTo(10))
        .extracting(FlowRow::naks, FlowRow::rnrNaks)
        .containsExactly(0L, 1L);
  }

  @Test
  void aLossThatIsResentIsNoGap() throws IOException {
    Outcome outcome =
        read(
            out(SEND_FIRST, 1, 256),
            out(SEND_LAST, 3, 10),
            out(SEND_ONLY, 4, 7),
            back(ACKNOWLEDGE, 2, 0).aeth(0x60),
            out(SEND_MIDDLE, 2, 256),
            out(SEND_LAST, 3, 10),
            out(SEND_ONLY, 4, 7),
            back(ACKNOWLEDGE, 4, 0));

    assertThat(outcome.messages).containsExactlyInAnyOrder("SEND 522", "SEND 7");
    assertThat(outcome.flowTo(20))
        .extracting(FlowRow::retransmits, FlowRow::missing)
        .containsExactly(2L, 0L);
    assertThat(outcome.flowTo(10).naks()).isOne();
    assertThat(outcome.warnings).noneMatch(warning -> warning.contains("gaps"));
  }

  @Test
  void aResendAfterATimeoutCountsThoughNoNakAskedForIt() throws IOException {
    TestCapture first = TestCapture.of(out(SEND_ONLY, 5, 100), out(SEND_ONLY, 6, 50));
    TestCapture again =
        TestCapture.of(out(SEND_ONLY, 5, 100), out(SEND_ONLY, 6, 50), back(ACKNOWLEDGE, 6, 0));

    Outcome outcome = Outcome.of(folder, first.then(again.later(4_300_000_000L)));

    assertThat(outcome.messages).containsExactly("SEND 100", "SEND 50");
    assertThat(outcome.flowTo(20).retransmits()).isEqualTo(2);
    assertThat(outcome.flowTo(10).naks()).isZero();
  }

  @Test
  void aLossThatIsStillUnacknowledgedAtTheEndIsNoGap() throws IOException {
    Outcome outcome =
        read(
            out(SEND_ONLY, 1, 1),
            back(ACKNOWLEDGE, 1, 0),
            out(SEND_ONLY, 3, 1),
            back(ACKNOWLEDGE, 2, 0).aeth(0x60));

    assertThat(outcome.sum(FlowRow::missing)).isZero();
  }

  @Test
  void warnsOfPacketsThatWereAcknowledgedButNotCaptured() throws IOException {
    Outcome outcome =
        read(
            out(SEND_FIRST, 1, 256),
            out(SEND_LAST, 4, 10),
            back(ACKNOWLEDGE, 4, 0),
            out(WRITE_FIRST, 5, 256).reth(0, 1, 300),
            out(WRITE_LAST, 8, 20),
            back(ACKNOWLEDGE, 9, 0));

    assertThat(outcome.messages)
        .containsExactly("SEND 778 partial", "WRITE 300 partial", "WRITE 20 partial");
    assertThat(outcome.warnings)
        .anyMatch(warning -> warning.contains("missing 5 packets of 1 flow"));
  }

  @Test
  void keepsReadsApartFromTheRespondersOwnRequests() throws IOException {
    Outcome outcome =
        read(
            out(READ_REQUEST, 10, 0).reth(0, 1, 2100),
            back(SEND_ONLY, 11, 5),
            back(READ_FIRST, 10, 1024),
            back(READ_MIDDLE, 11, 1024),
            back(READ_LAST, 12, 52),
            out(SEND_ONLY, 13, 8),
            out(READ_REQUEST, 14, 0).reth(0, 1, 1025),
            back(READ_FIRST, 14, 1024),
            back(READ_LAST, 15, 1));

    assertThat(outcome.messages)
        .containsExactly(
            "READ_REQUEST 2100",
            "SEND 5",
            "READ_DATA 2100",
            "SEND 8",
            "READ_REQUEST 1025",
            "READ_DATA 1025");
    assertThat(outcome.sum(FlowRow::retransmits) + outcome.sum(FlowRow::missing)).isZero();
  }

  @Test
  void aReadThatIsRetriedFromItsMiddleIsOneRead() throws IOException {
    Outcome outcome =
        read(
            out(READ_REQUEST, 10, 0).reth(0, 1, 2100),
            back(READ_FIRST, 10, 1024),
            out(READ_REQUEST, 11, 0).reth(1024, 1, 1076),
            back(READ_FIRST, 11, 1024),
            back(READ_LAST, 12, 52),
            out(SEND_ONLY, 13, 8));

    assertThat(outcome.messages).containsExactly("READ_REQUEST 2100", "READ_DATA 2100", "SEND 8");
    assertThat(outcome.flowTo(20))
        .extracting(FlowRow::retransmits, FlowRow::missing)
        .containsExactly(1L, 0L);
  }

  @Test
  void findsEveryMessageHoweverItsPacketsAreShuffledAndRepeated() throws IOException {
    for (int seed = 0; seed < 50; seed++) {
      Random random = new Random(seed);
      List<TestPacket> packets = new ArrayList<>();
      List<String> sent = new ArrayList<>();
      while (packets.size() < 60) {
        int length = 1 + random.nextInt(1500);
        sent.add("SEND " + length);
        for (int at = 0; at < length; at += 256) {
          boolean last = at + 256 >= length;
          int opcode = at == 0 ? (last ? SEND_ONLY : SEND_FIRST) : last ? SEND_LAST : SEND_MIDDLE;
          packets.add(out(opcode, packets.size() - 30, Math.min(256, length - at)));
        }
      }
      packets.addAll(List.copyOf(packets.subList(0, seed)));
      Collections.shuffle(packets, random);

      Outcome outcome = Outcome.of(folder, TestCapture.of(packets));

      assertThat(outcome.messages).containsExactlyInAnyOrderElementsOf(sent);
      assertThat(outcome.flowTo(20))
          .extracting(FlowRow::retransmits, FlowRow::missing)
          .containsExactly((long) seed, 0L);
    }
  }

  @Test
  void countsAllGapsAndMessagesOfALongCaptureThatDropsEveryThirdPacket() throws IOException {
    List<TestPacket> packets = new ArrayList<>();
    for (int psn = 0; psn < 120_000; psn += 3) {
      packets.addAll(List.of(out(SEND_FIRST, psn, 256), out(SEND_LAST, psn + 2, 1)));
    }

    Outcome outcome = Outcome.of(folder, TestCapture.of(packets).snap(60));

    assertThat(outcome.messages).hasSize(40_000).containsOnly("SEND 513 partial");
    assertThat(outcome.sum(FlowRow::missing)).isEqualTo(40_000);
    List<PacketStatsRow> stats = outcome.rows(PacketStatsRow.class);
    assertThat(stats).hasSizeBetween(2 * 256, 2 * 512);
    assertThat(stats.stream().mapToLong(PacketStatsRow::wireBytes).sum())
        .isEqualTo(40_000 * (314 + 62));
    assertThat(stats)
        .allMatch(
            row ->
                Math.abs(row.packets() * 2 * TestCapture.STEP_NS - (row.endNs() - row.startNs()))
                        <= 2 * TestCapture.STEP_NS
                    || row.endNs() > outcome.flowTo(20).endNs());
  }

  @Test
  void datagramsAreNeverResends() throws IOException {
    Outcome outcome =
        read(out(DATAGRAM, 0, 9).deth(7), out(DATAGRAM, 0, 9).deth(7), out(DATAGRAM, 0, 9).deth(8));

    assertThat(outcome.messages).hasSize(3);
    assertThat(outcome.flows()).isEqualTo(2);
    assertThat(outcome.flowTo(20))
        .extracting(FlowRow::packets, FlowRow::retransmits, FlowRow::sourceQp)
        .containsExactly(3L, 0L, null);
  }

  @Test
  void countsMarksOnTheDataAndNotificationsOnTheWayBack() throws IOException {
    Outcome outcome =
        read(
            out(SEND_ONLY, 1, 8).trafficClass(3),
            out(SEND_ONLY, 2, 8).trafficClass(2),
            back(CNP, 0, 0).extensions(new byte[16]),
            back(CNP, 0, 0).extensions(new byte[16]),
            back(ACKNOWLEDGE, 2, 0));

    assertThat(outcome.rows(FlowRow.class))
        .extracting(
            FlowRow::qp, FlowRow::service, FlowRow::ecnMarked, FlowRow::cnps, FlowRow::retransmits)
        .containsExactly(tuple(20L, "RC", 1L, 0L, 0L), tuple(10L, "RC", 0L, 2L, 0L));
  }

  private Outcome read(TestPacket... packets) throws IOException {
    return Outcome.of(folder, TestCapture.of(packets));
  }
}
