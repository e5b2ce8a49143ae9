package weft.cli;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weft.cli.output.Field;
import weft.run.Dataset;
import weft.source.Detail;
import weft.table.Table;
import weft.traffic.Flow;

@Command(
    name = "flows",
    header = "List a capture's RDMA flows with their resends, NAKs and congestion marks.",
    description = {
      "Example: weft flows capture.pcap",
      "",
      "A flow is the packets from one address to one queue pair (qp) of another; the heaviest comes"
          + " first. payload_bytes leaves out resends. NAKs and congestion notifications (cnps)"
          + " count on the flow that carries them, which runs opposite to the data. missing packets"
          + " were sent but not captured."
    })
final class FlowsCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "CAPTURE",
      arity = "1..*",
      description = "Packet captures, or a run imported from them.")
  private List<Path> paths;

  @Mixin private FormatOption output;
  @Mixin private InputOptions input;

  @Override
  public void run() {
    try (Dataset data = input.open(paths, Detail.PACKETS)) {
      if (data.count(Table.FLOWS) == 0) {
        Remarks.warn(
            spec.commandLine().getErr(),
            "flows need a capture of RDMA packets, and this input has none");
      }
      output.stream(fields(), print -> Flow.forEach(data, print));
    }
  }

  private static List<Field<Flow>> fields() {
    return List.of(
        Field.plain("src", Flow::src),
        Field.plain("dst", Flow::dst),
        Field.plain("qp", Flow::qp),
        Field.plain("protocol", Flow::protocol),
        Field.count("packets", Flow::packets),
        Field.bytes("wire_bytes", Flow::wireBytes),
        Field.bytes("payload_bytes", Flow::payloadBytes),
        Field.count("retransmits", Flow::retransmits),
        Field.count("naks", Flow::naks),
        Field.count("rnr_naks", Flow::rnrNaks),
        Field.count("ecn_marked", Flow::ecnMarked),
        Field.count("cnps", Flow::cnps),
        Field.plain("src_rank", Flow::srcRank),
        Field.plain("dst_rank", Flow::dstRank),
        Field.plain("service", Flow::service),
        Field.plain("src_qp", Flow::srcQp),
        Field.count("missing", Flow::missing));
  }
}
