package weft.source.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import weft.table.FlowRow;
import weft.table.PacketStatsRow;

/**
 * Expected values are from non-mpi.truth.md and SOURCES.md beside the captures, and from tshark
 * 4.0.17.
 */
@Tag("reference")
@EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
class ReferenceCapturesTest {
  @TempDir Path folder;

  @Test
  void countsThePacketsAndResendsOfTheMpiCaptures() {
    Map.of(
            "phases-openib-4", List.of(2841L, 2L),
            "phases-ucx-8-2pernode", List.of(6563L, 4L),
            "mixed-openib-4-eager-rdma", List.of(2732L, 0L),
            "is-S-ucx-8", List.of(3961L, 17L),
            "cg-S-openib-8", List.of(44024L, 2L),
            "ft-S-openib-4", List.of(6870L, 0L),
            "bt-S-ucx-9", List.of(24340L, 69L))
        .forEach(
            (name, expected) -> {
              Outcome outcome = read("softroce/" + name + ".pcap.gz");
              assertThat(List.of(outcome.sum(FlowRow::packets), outcome.sum(FlowRow::retransmits)))
                  .as(name)
                  .isEqualTo(expected);
              assertThat(outcome.sum(FlowRow::missing)).as(name).isZero();
            });
  }

  @Test
  void findsFiftyOperationsOfEachVerbAndPairsTheirQueuePairs() {
    Outcome outcome = read("softroce/verbs-opcodes-psnwrap-ipv6.pcap.gz");

    assertThat(
            outcome.messages.stream()
                .collect(Collectors.groupingBy(message -> message, Collectors.counting())))
        .isEqualTo(
            Map.of(
                "WRITE 10000",
                50L,
                "READ_REQUEST 10000",
                50L,
                "READ_DATA 10000",
                50L,
                "SEND 3000",
                50L,
                "SEND 512",
                50L,
                "ATOMIC 8",
                100L,
                "SEND 2000",
                50L));
    assertThat(outcome.rows(FlowRow.class))
        .extracting(FlowRow::service, FlowRow::sourceQp, FlowRow::qp, FlowRow::payloadBytes)
        .contains(
            tuple("RC", 0x4FL, 0x4CL, 500_000L),
            tuple("RC", 0x4DL, 0x50L, 500_000L),
            tuple("UC", null, 0x4EL, 150_000L),
            tuple("UD", 0x52L, 0x4FL, 25_600L),
            tuple("RC", 0x53L, 0x50L, 0L),
            tuple("RC", 0x54L, 0x51L, 0L),
            tuple("RC", 0x55L, 0x52L, 100_000L));
    assertThat(outcome.sum(FlowRow::retransmits) + outcome.sum(FlowRow::missing)).isZero();
  }

  @Test
  void countsEcnMarksAndReadsThroughAVlan() {
    Outcome marked = read("softroce/write-ecn.pcap.gz");
    Outcome tagged = read("softroce/write-vlan.pcap.gz");

    assertThat(marked.flowTo(0x53))
        .extracting(FlowRow::packets, FlowRow::ecnMarked, FlowRow::payloadBytes)
        .containsExactly(800L, 78L, 200 * 4096L);
    assertThat(marked.rows(PacketStatsRow.class))
        .filteredOn(row -> row.opcode().contains("WRITE"))
        .extracting(PacketStatsRow::serviceLevel)
        .containsOnly(26);
    assertThat(tagged.matrix()).containsExactly("10.78.0.15 10.78.0.16 50 204800");
  }

  @Test
  void oneRunRecordedThreeWaysReadsTheSameAloneAndMerged() {
    String[] names = {
      "softroce/send-rnr.pcap.gz", "softroce/send-rnr-sll.pcap", "softroce/send-rnr-sll2.pcapng"
    };
    for (Outcome outcome : List.of(read(names[0]), read(names[1]), read(names[2]), read(names))) {
      assertThat(outcome.messages).hasSize(100).containsOnly("SEND 1000");
      assertThat(outcome.flowTo(0x55))
          .extracting(FlowRow::packets, FlowRow::retransmits)
          .containsExactly(417L, 317L);
      assertThat(outcome.flowTo(0x58))
          .extracting(FlowRow::packets, FlowRow::rnrNaks, FlowRow::naks)
          .containsExactly(112 + 40 + 39L, 40L, 39L);
    }
  }

  @Test
  void countsTheOpcodesOfNativeInfinibandAsTsharkDoesInEachContainer() {
    for (String name :
        List.of(
            "public/wireshark-infiniband-erf.pcap",
            "derived/wireshark-infiniband.erf",
            "derived/wireshark-infiniband.pcapng")) {
      assertThat(opcodes(read(name)))
          .isEqualTo(Map.of("RC_SEND_ONLY", 10L, "RC_ACKNOWLEDGE", 9L, "UD_SEND_ONLY", 24L));
    }
  }

  @Test
  void readsRoceFromHardware() {
    Outcome three = read("public/hw-cnp-and-rocev1-3-frames.pcap");

    assertThat(opcodes(three))
        .isEqualTo(Map.of("CNP", 1L, "RC_RDMA_WRITE_ONLY", 1L, "RC_ACKNOWLEDGE", 1L));
    assertThat(three.rows(FlowRow.class))
        .extracting(FlowRow::protocol)
        .containsExactly("rocev2", "rocev1", "rocev1");
    assertThat(read("public/rocev2-send-imm-low-srcport.pcap").sum(FlowRow::packets))
        .isEqualTo(105);
    assertThatThrownBy(() -> read("public/tcpdump-ipoib-dlt242.pcap"))
        .hasMessageContaining("IPoIB");
  }

  @Test
  void mergesTheHostsOfAJobWithTwoRanksOnEach() throws IOException {
    TestCapture whole = TestCapture.load(path("softroce/phases-ucx-8-2pernode.pcap.gz"));
    TestCapture[] hosts =
        IntStream.range(10, 14)
            .mapToObj(
                host ->
                    whole
                        .keep(shot -> shot.bytes()[29] == host || shot.bytes()[33] == host)
                        .later(host * 20_000_000_000L))
            .toArray(TestCapture[]::new);

    Outcome merged = Outcome.of(folder, hosts);

    assertThat(merged.sum(FlowRow::packets)).isEqualTo(6563);
    assertThat(merged.matrix()).hasSize(48).isEqualTo(Outcome.of(folder, whole).matrix());
  }

  private static Map<String, Long> opcodes(Outcome outcome) {
    return outcome.rows(PacketStatsRow.class).stream()
        .collect(
            Collectors.groupingBy(
                PacketStatsRow::opcode, Collectors.summingLong(PacketStatsRow::packets)));
  }

  private static Outcome read(String... names) {
    return Outcome.of(Stream.of(names).map(ReferenceCapturesTest::path).toList());
  }

  private static Path path(String name) {
    return Path.of(Objects.requireNonNull(System.getenv("WEFT_REFERENCE_DATA")), "packets", name);
  }
}
