package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.run.RunWriter;
import weft.table.EndpointRow;
import weft.table.FlowRow;
import weft.table.MessageRow;
import weft.table.PacketStatsRow;
import weft.table.RowSink;

/** On the rows of a synthetic capture with two jobs of two ranks, and on a recorded job. */
class TrafficCommandsTest {
  private static final long MS = 1_000_000;

  private static Path capture;
  private static Path job;

  @BeforeAll
  static void writeRuns(@TempDir Path folder) {
    job = SyntheticJob.write(folder.resolve("job.weft"));
    capture = folder.resolve("capture.weft");
    try (RunWriter writer = RunWriter.create(capture, List.of(), Map.of(), false)) {
      writer.addSource("synthetic", List.of(), "", TrafficCommandsTest::addCapture);
      writer.commit();
    }
  }

  @Test
  void givesSizesInBytesAndGapsInSeconds() {
    assertThat(csv("distribution", capture, "--by", "size"))
        .containsExactly("value,count,bytes", "700,1,700", "6000,2,12000");
    assertThat(csv("distribution", capture, "--by", "gap"))
        .containsExactly("value,count,bytes", "0.002,1,6000");
    assertThat(weft("distribution", capture, "--by", "gap").out()).contains("2 ms to <5 ms");
  }

  @Test
  void countsPacketsAndSaysHowManyHaveNoLane() {
    assertThat(csv("distribution", capture, "--by", "opcode"))
        .containsExactly("value,count,bytes", "RC_SEND_ONLY,3,18174", "RC_ACKNOWLEDGE,2,124");
    assertThat(csv("distribution", capture, "--by", "service-level", "--from", "1ms"))
        .containsExactly("value,count,bytes", "26,2,124");
    Outcome lanes = weft("distribution", capture, "--by", "lane", "--format=csv");
    assertThat(lanes.out().lines()).containsExactly("value,count,bytes", "3,3,18174");
    assertThat(lanes.err()).contains("left out 2 packets with no lane");
  }

  @Test
  void listsFlowsByAddressWithTheirRanks() {
    assertThat(csv("flows", capture))
        .containsExactly(
            "src,dst,qp,protocol,packets,wire_bytes,payload_bytes,retransmits,naks,rnr_naks,"
                + "ecn_marked,cnps,src_rank,dst_rank,service,src_qp,missing",
            "10.0.0.0,10.0.0.1,79,rocev2,3,18174,12000,1,0,0,2,0,0,1,RC,76,4",
            "10.0.0.1,10.0.0.0,76,rocev2,2,124,0,0,1,0,0,0,1,0,RC,79,0");
  }

  @Test
  void onlyCommandsThatCountMessagesSayThatTrafficIsNotMpi(@TempDir Path folder)
      throws IOException {
    // One RoCE v2 frame: an RC send of four zeros from 10.0.0.1 to 10.0.0.2.
    String pcap =
        "d4c3b2a1020004000000000000000000ffff000001000000"
            + "01000000000000003e0000003e000000"
            + "0200000000020200000000010800"
            + "4500003000014000401100000a0000010a000002"
            + "c00012b7001c0000"
            + "0400ffff0000001180000001"
            + "0000000000000000";
    Path file = Files.write(folder.resolve("send.pcap"), HexFormat.of().parseHex(pcap));

    assertThat(weft("matrix", file).succeeded().err()).contains("not recognised as Open MPI");
    assertThat(weft("flows", file, "--strict").succeeded().err()).isEmpty();
    assertThat(weft("distribution", file, "--by", "opcode").succeeded().err()).isEmpty();
  }

  @Test
  void aRecordedRunSaysThatItHasNoPackets() {
    assertThat(weft("flows", job).succeeded().err()).contains("need a capture");
    assertThat(weft("distribution", job, "--by", "opcode").succeeded().err())
        .contains("needs a capture");
  }

  @Test
  void aCaptureSaysThatItHasNoCalls() {
    assertThat(weft("tally", capture).succeeded().err()).contains("no calls", "weft matrix");
  }

  @Test
  void warnsOfAddingUpJobsAndCanChooseOne() {
    assertThat(weft("matrix", capture).err()).contains("2 jobs (a, b)", "--job");
    Outcome one = weft("matrix", capture, "--job", "b", "--format=csv");
    assertThat(one.out().lines()).containsExactly("src,dst,messages,bytes", "0,1,1,700");
    assertThat(one.err()).isEmpty();
    assertThat(weft("matrix", capture, "--job", "c").err()).contains("the input has a, b");
  }

  @Test
  void refusesAKindOfPacketAndAnUnknownMeasure() {
    assertThat(weft("distribution", capture, "--by", "lane", "--kind", "p2p").status())
        .isEqualTo(2);
    assertThat(weft("distribution", capture, "--by", "colour").err()).contains("service-level");
  }

  private static List<String> csv(Object... arguments) {
    return weft(List.of(arguments), "--format=csv").succeeded().out().lines().toList();
  }

  private static void addCapture(RowSink sink) {
    for (int id = 0; id < 4; id++) {
      String address = "10.0.0." + id;
      String world = id < 2 ? "a" : "b";
      sink.add(
          new EndpointRow(id, world, id % 2, address, address, null, null, null, null, null, null));
    }
    sink.add(message(0, 0, 6000));
    sink.add(message(0, 3 * MS, 6000));
    sink.add(message(2, MS, 700));
    sink.add(new FlowRow(1, 0, 76L, "rocev2", 0, MS, 2, 124, 0, 0, 1, 0, 0, 0, "RC", 79L, 1.0, 0));
    sink.add(
        new FlowRow(0, 1, 79L, "rocev2", 0, MS, 3, 18174, 12000, 1, 0, 0, 2, 0, "RC", 76L, 1.0, 4));
    sink.add(
        new PacketStatsRow(0, 1, 79L, 0, MS, "RC_SEND_ONLY", 3, 0, 8192, 3, 18174, 1, 0, 0, 2, 0));
    sink.add(
        new PacketStatsRow(
            1, 0, 76L, MS, 2 * MS, "RC_ACKNOWLEDGE", null, 26, 64, 2, 124, 0, 1, 0, 0, 0));
  }

  private static MessageRow message(int src, long sendNs, long bytes) {
    return new MessageRow(
        src, src + 1, sendNs, null, 1, bytes, 0, null, "p2p", "wire", null, null, null, null);
  }
}
