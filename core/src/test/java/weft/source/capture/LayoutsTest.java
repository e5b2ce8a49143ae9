package weft.source.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static weft.source.capture.TestPacket.SEND_ONLY;
import static weft.source.capture.TestPacket.WRITE_FIRST;
import static weft.source.capture.TestPacket.WRITE_LAST;
import static weft.source.capture.TestPacket.bytes;
import static weft.source.capture.TestPacket.ethernet;
import static weft.source.capture.TestPacket.join;
import static weft.source.capture.TestPacket.out;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.WeftException;
import weft.source.InputFile;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.FlowRow;
import weft.table.PacketStatsRow;

/** Containers, link types and network layers. */
class LayoutsTest {
  private static final TestPacket PACKET = out(SEND_ONLY, 7, 101).trafficClass(26 << 2);
  private static final TestCapture THREE =
      TestCapture.of(out(SEND_ONLY, 1, 10), out(SEND_ONLY, 2, 20), out(SEND_ONLY, 3, 30));

  @TempDir Path folder;

  @Test
  void readsTheSameFromEveryContainer() throws IOException {
    for (byte[] file :
        List.of(
            THREE.pcap(ByteOrder.LITTLE_ENDIAN, 1),
            THREE.pcap(ByteOrder.LITTLE_ENDIAN, 1000),
            THREE.pcap(ByteOrder.BIG_ENDIAN, 1),
            THREE.pcap(ByteOrder.BIG_ENDIAN, 1000),
            THREE.pcapng(ByteOrder.LITTLE_ENDIAN),
            THREE.pcapng(ByteOrder.BIG_ENDIAN),
            THREE.inErf().pcap(),
            THREE.erf(),
            join(THREE.slice(0, 1).pcap(), THREE.slice(1, 3).pcap(ByteOrder.BIG_ENDIAN, 1000)),
            join(
                THREE.slice(0, 1).pcapng(ByteOrder.BIG_ENDIAN),
                THREE.slice(1, 3).pcapng(ByteOrder.LITTLE_ENDIAN)))) {
      Outcome outcome = Outcome.of(folder, file);

      assertThat(outcome.messages).containsExactly("SEND 10", "SEND 20", "SEND 30");
      assertThat(outcome.flowTo(20).startNs()).isEqualTo(TestCapture.START_NS);
      assertThat(outcome.flowTo(20).endNs())
          .isEqualTo(TestCapture.START_NS + 2 * TestCapture.STEP_NS);
      assertThat(outcome.flowTo(20).wireBytes()).isEqualTo(3 * 58 + 12 + 20 + 32);
    }
  }

  @Test
  void readsRoceOnEveryLinkType() throws IOException {
    assertThat(describe(1, PACKET.frame())).isEqualTo("10.0.0.1 rocev2 162 null 26");
    assertThat(describe(1, ethernet(0x86DD, PACKET.ipv6())))
        .isEqualTo("fe80::1 rocev2 182 null 26");
    assertThat(describe(1, ethernet(0x8915, PACKET.grh()))).isEqualTo("fe80::1 rocev1 174 null 26");
    assertThat(
            describe(1, ethernet(0x88A8, join(bytes(0x60, 5, 0x81, 0, 0, 9, 8, 0), PACKET.ipv4()))))
        .isEqualTo("10.0.0.1 rocev2 170 3 26");
    assertThat(describe(113, join(new byte[14], bytes(8, 0), PACKET.ipv4())))
        .isEqualTo("10.0.0.1 rocev2 162 null 26");
    assertThat(describe(276, join(bytes(8, 0), new byte[18], PACKET.ipv4())))
        .isEqualTo("10.0.0.1 rocev2 162 null 26");
    assertThat(describe(101, PACKET.ipv6())).isEqualTo("fe80::1 rocev2 182 null 26");
    assertThat(describe(228, PACKET.ipv4())).isEqualTo("10.0.0.1 rocev2 162 null 26");
    assertThat(describe(229, PACKET.ipv6())).isEqualTo("fe80::1 rocev2 182 null 26");
  }

  @Test
  void namesAnInfinibandPortByItsLidWithOrWithoutAGrh() throws IOException {
    assertThat(describe(247, PACKET.lrh(false))).isEqualTo("lid:1 ib 130 3 5");
    assertThat(describe(247, PACKET.lrh(true))).isEqualTo("lid:1 ib 170 3 5");
    assertThat(Outcome.of(folder, TestCapture.of(247, List.of(PACKET.lrh(false))).erf()).messages)
        .containsExactly("SEND 101");
  }

  @Test
  void takesLengthsFromTheHeadersWhenTheSnapLengthIsShort() throws IOException {
    TestCapture write =
        TestCapture.of(out(WRITE_FIRST, 1, 1024).reth(0, 1, 1100), out(WRITE_LAST, 2, 76));

    assertThat(Outcome.of(folder, write.snap(54)).messages).containsExactly("WRITE 1100");
    assertThatThrownBy(() -> Outcome.of(folder, write.snap(53)))
        .hasMessageContaining("the snap length cut 2 of 2 frames");
  }

  @Test
  void startsTheSpanAtTheFirstFrameOfAnyKind() throws IOException {
    Outcome outcome =
        Outcome.of(
            folder, TestCapture.of(1, List.of(ethernet(0x0806, new byte[28]), PACKET.frame())));

    assertThat(outcome.rows(EndpointRow.class))
        .extracting(EndpointRow::startNs)
        .contains(TestCapture.START_NS);
  }

  @Test
  void explainsACaptureWithNoRdma() {
    byte[] tcp = PACKET.frame();
    tcp[23] = 6;

    assertThatThrownBy(() -> Outcome.of(folder, TestCapture.of(1, List.of(tcp, tcp))))
        .isInstanceOf(WeftException.class)
        .hasMessageContainingAll("holds no RDMA", "2 are TCP", "bypasses the kernel", "ibdump");
    assertThatThrownBy(() -> Outcome.of(folder, TestCapture.of(242, List.of(tcp))))
        .hasMessageContaining("IPoIB");
    assertThatThrownBy(() -> Outcome.of(folder, TestCapture.of(105, List.of(tcp))))
        .hasMessageContaining("link type, 105");
    assertThatThrownBy(() -> Outcome.of(folder, TestCapture.of(1, List.of())))
        .hasMessageContaining("no frames");
  }

  @Test
  void knowsIpOverInfinibandByTheDeviceTypeInACookedHeader() {
    byte[] tcp = PACKET.ipv4();
    tcp[9] = 6;
    byte[] first = join(bytes(0, 0, 0, 32), new byte[10], bytes(8, 0), tcp);
    byte[] second = join(bytes(8, 0), new byte[6], bytes(0, 32), new byte[10], tcp);

    assertThatThrownBy(() -> Outcome.of(folder, TestCapture.of(113, List.of(first))))
        .hasMessageContaining("IPoIB");
    assertThatThrownBy(() -> Outcome.of(folder, TestCapture.of(276, List.of(second))))
        .hasMessageContaining("IPoIB");
  }

  @Test
  void readsAPacketWhateverItsCrc() throws IOException {
    byte[] frame = PACKET.frame();
    assertThat(describe(1, frame)).isEqualTo("10.0.0.1 rocev2 162 null 26");

    frame[frame.length - 1] = 1;
    assertThat(describe(1, frame)).isEqualTo("10.0.0.1 rocev2 162 null 26");
  }

  @Test
  void knowsRoceByTheDestinationPortAlone() {
    byte[] reply = PACKET.frame();
    System.arraycopy(bytes(4791 >> 8, 4791, 0, 69), 0, reply, 34, 4);

    assertThatThrownBy(() -> Outcome.of(folder, TestCapture.of(1, List.of(reply))))
        .hasMessageContaining("none is InfiniBand or RoCE");
  }

  @Test
  void takesNeitherNoiseNorTextForErf() throws IOException {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      byte[] noise = new byte[random.nextInt(5000)];
      random.nextBytes(noise);
      if (noise.length > 8) {
        noise[8] = 21;
      }
      assertThat(Container.of(noise)).isEmpty();
    }
    Path text = Files.writeString(folder.resolve("notes"), "rank 0 \n\n sent\n".repeat(500));
    assertThat(Container.of(new InputFile(text).head())).isEmpty();
    assertThat(Container.of(new byte[4096])).isEmpty();
  }

  @Test
  void countsPauseFramesBySenderAndPriority() throws IOException {
    byte[] priorities = ethernet(0x8808, join(bytes(1, 1, 0, 0b1001), new byte[42]));
    byte[] plain = ethernet(0x8808, join(bytes(0, 1, 0xFF, 0xFF), new byte[42]));

    List<CounterRow> counters =
        Outcome.of(
                folder, TestCapture.of(1, List.of(PACKET.frame(), priorities, plain, priorities)))
            .rows(CounterRow.class);

    assertThat(counters).extracting(CounterRow::host).containsOnly("02:00:00:00:00:07");
    assertThat(counters)
        .filteredOn(row -> row.timeNs() == TestCapture.START_NS)
        .extracting(CounterRow::value)
        .containsExactly(0L, 0L, 0L);
    assertThat(counters)
        .filteredOn(row -> row.timeNs() > TestCapture.START_NS + 3 * TestCapture.STEP_NS)
        .extracting(CounterRow::name, CounterRow::value)
        .containsExactlyInAnyOrder(
            tuple("pause_frames", 3L),
            tuple("pause_frames_priority_0", 2L),
            tuple("pause_frames_priority_3", 2L));
  }

  /** The source, protocol, wire bytes, lane and service level of {@link #PACKET} in this frame. */
  private String describe(int linkType, byte[] frame) throws IOException {
    Outcome outcome = Outcome.of(folder, TestCapture.of(linkType, List.of(frame)));
    assertThat(outcome.messages).containsExactly("SEND 101");
    FlowRow flow = outcome.flowTo(20);
    PacketStatsRow stats = outcome.rows(PacketStatsRow.class).get(0);
    return "%s %s %d %s %s"
        .formatted(
            outcome.name(flow.src()),
            flow.protocol(),
            flow.wireBytes(),
            stats.lane(),
            stats.serviceLevel());
  }
}
