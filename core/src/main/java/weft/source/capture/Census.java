package weft.source.capture;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weft.source.capture.Packet.Kind;
import weft.units.Human;

/** Counts the frames of each kind, to say what was skipped, or why there is no RDMA. */
final class Census {
  private static final String ADVICE =
      "RDMA bypasses the kernel, so capture on the RDMA device and not on the network interface"
          + " (tcpdump -i mlx5_0 -s 400 -w job.pcap, or ibdump -d mlx5_0 -w job.pcap), or on a"
          + " switch's mirror port; see docs/captures.md";

  private final long[] frames = new long[Kind.values().length];
  private int unknownLinkType;

  @SuppressWarnings("EnumOrdinal") // A map of counts would box them.
  void add(Packet packet) {
    frames[packet.kind.ordinal()]++;
    if (packet.kind == Kind.UNKNOWN_LINK) {
      unknownLinkType = packet.linkType;
    }
  }

  @SuppressWarnings("EnumOrdinal")
  long count(Kind kind) {
    return frames[kind.ordinal()];
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (count(Kind.CUT) > 0) {
      warnings.add(
          "skipped %s cut off before the end of the transport header; capture with a snap length of 400"
              .formatted(Human.count(count(Kind.CUT), "frame")));
    }
    if (count(Kind.MALFORMED) > 0) {
      warnings.add(
          "skipped %s whose length leaves no room for the headers"
              .formatted(Human.count(count(Kind.MALFORMED), "RDMA packet")));
    }
    if (count(Kind.UNKNOWN_LINK) > 0) {
      warnings.add(
          "skipped %s of a link type that Weft does not read, such as %d"
              .formatted(Human.count(count(Kind.UNKNOWN_LINK), "frame"), unknownLinkType));
    }
    return warnings;
  }

  /** One line: what the capture holds instead of RDMA, and how to get one that has it. */
  String whyNoRdma(String name) {
    return "%s holds no RDMA traffic: %s".formatted(name, reason());
  }

  private String reason() {
    long all = Arrays.stream(frames).sum();
    String counted = Human.count(all, "frame");
    if (all == 0) {
      return "it has no frames. " + ADVICE;
    }
    if (count(Kind.IPOIB) > 0) {
      return "it was captured on an IP over InfiniBand (IPoIB) interface, which shows IP packets alone (%s). %s"
          .formatted(counted, ADVICE);
    }
    if (count(Kind.UNKNOWN_LINK) == all) {
      return "its link type, %d, is not one that carries InfiniBand or RoCE. %s"
          .formatted(unknownLinkType, ADVICE);
    }
    if (count(Kind.CUT) > 0) {
      return "the snap length cut %s of %s before the transport header; capture again with -s 400"
          .formatted(Human.count(count(Kind.CUT)), counted);
    }
    String tcp =
        count(Kind.TCP) == 0
            ? ""
            : "; %s are TCP, which the job may have used instead"
                .formatted(Human.count(count(Kind.TCP)));
    return "of %s, none is InfiniBand or RoCE%s. %s".formatted(counted, tcp, ADVICE);
  }
}
