package weft.source.capture;

import weft.source.capture.Packet.Kind;
import weft.source.capture.Packet.Protocol;
import weft.source.capture.transport.Address;
import weft.source.capture.transport.Operation;
import weft.source.capture.transport.Service;

/**
 * Decodes a frame from its link header down to the transport's payload. Each step takes the offset
 * of its header, and checks that the header was captured before it reads.
 */
final class Decoder {
  private static final int ETHERNET_BYTES = 14;
  private static final int ETHERNET_SOURCE = 6;
  private static final int ETHERNET_TYPE = 12;
  private static final int COOKED_V1_BYTES = 16;
  private static final int COOKED_V1_DEVICE = 2;
  private static final int COOKED_V1_TYPE = 14;
  private static final int COOKED_V1_SOURCE = 6;
  private static final int COOKED_V2_BYTES = 20;
  private static final int COOKED_V2_INTERFACE = 4;
  private static final int COOKED_V2_DEVICE = 8;
  private static final int COOKED_V2_SOURCE = 12;
  private static final int DEVICE_INFINIBAND = 32;
  private static final int TAG_BYTES = 4;

  private static final int TYPE_IPV4 = 0x0800;
  private static final int TYPE_IPV6 = 0x86DD;
  private static final int TYPE_ROCE_V1 = 0x8915;
  private static final int TYPE_MAC_CONTROL = 0x8808;
  private static final int TYPE_VLAN = 0x8100;
  private static final int TYPE_OUTER_VLAN = 0x88A8;
  private static final int TYPE_OLD_OUTER_VLAN = 0x9100;

  private static final int IPV4_BYTES = 20;
  private static final int IPV4_ID = 4;
  private static final int IPV4_FRAGMENT = 6;
  private static final int IPV4_PROTOCOL = 9;
  private static final int IPV4_SOURCE = 12;
  private static final int IPV4_DESTINATION = 16;

  // IPv6's header has the layout of the GRH.
  private static final int GRH_BYTES = 40;
  private static final int GRH_LENGTH = 4;
  private static final int GRH_NEXT = 6;
  private static final int GRH_SOURCE = 8;
  private static final int GRH_DESTINATION = 24;

  private static final int NEXT_HOP_OPTIONS = 0;
  private static final int NEXT_TCP = 6;
  private static final int NEXT_UDP = 17;
  private static final int NEXT_BTH = 0x1B;
  private static final int NEXT_ROUTING = 43;
  private static final int NEXT_DESTINATION_OPTIONS = 60;

  private static final int UDP_BYTES = 8;
  private static final int UDP_DESTINATION = 2;
  private static final int UDP_LENGTH = 4;
  private static final int ROCE_PORT = 4791;

  private static final int LRH_BYTES = 8;
  private static final int LRH_DESTINATION = 2;
  private static final int LRH_LENGTH = 4;
  private static final int LRH_SOURCE = 6;
  private static final int LRH_THEN_BTH = 2;
  private static final int LRH_THEN_GRH = 3;

  private static final int BTH_BYTES = 12;
  private static final int BTH_FECN = 4;
  private static final int BTH_QP = 5;
  private static final int BTH_PSN = 9;
  private static final int DETH_QP = 5;
  private static final int RETH_BYTES = 16;
  private static final int RETH_KEY = 8;
  private static final int RETH_LENGTH = 12;
  private static final int ICRC_BYTES = 4;

  private final Packet packet = new Packet();
  private byte[] bytes = {};
  private int end;

  /** From the LRH through the ICRC. */
  static int lrhPacketBytes(byte[] bytes, int lrh) {
    return (Bytes.u16(bytes, lrh + LRH_LENGTH) & 0x7FF) * 4;
  }

  /** The result is overwritten by the next call. */
  Packet decode(Frame frame) {
    bytes = frame.bytes;
    end = frame.end;
    packet.bytes = bytes;
    packet.timeNs = frame.timeNs;
    packet.linkType = frame.linkType;
    packet.port = frame.port;
    packet.hasOtherPorts = frame.hasOtherPorts;
    packet.wireBytes = frame.originalLength;
    packet.lane = Packet.UNKNOWN;
    packet.ipId = 0;
    packet.kind = link(frame.linkType, frame.start);
    return packet;
  }

  private Kind link(int linkType, int at) {
    return switch (linkType) {
      case LinkType.ETHERNET -> ethernet(at);
      case LinkType.ERF -> erf(at);
      case LinkType.INFINIBAND -> lrh(at);
      case LinkType.COOKED_V1 ->
          cooked(at, COOKED_V1_BYTES, COOKED_V1_DEVICE, COOKED_V1_TYPE, COOKED_V1_SOURCE);
      case LinkType.COOKED_V2 -> cookedV2(at);
      case LinkType.RAW_IP, LinkType.IPV4, LinkType.IPV6 -> bareIp(at);
      case LinkType.IPOIB -> Kind.IPOIB;
      default -> Kind.UNKNOWN_LINK;
    };
  }

  private Kind erf(int at) {
    if (at + Erf.HEADER_BYTES > end) {
      return Kind.CUT;
    }
    packet.port = packet.port << 2 | (bytes[at + Erf.FLAGS] & Erf.PORT_MASK);
    packet.hasOtherPorts = true;
    packet.wireBytes = Bytes.u16(bytes, at + Erf.WIRE_LENGTH);
    return switch (Erf.type(bytes, at)) {
      case Erf.INFINIBAND -> lrh(Erf.body(bytes, at, end));
      case Erf.ETHERNET -> ethernet(Erf.body(bytes, at, end) + Erf.ETHERNET_PAD_BYTES);
      default -> Kind.OTHER;
    };
  }

  private Kind ethernet(int at) {
    return at + ETHERNET_BYTES > end
        ? Kind.CUT
        : network(Bytes.u16(bytes, at + ETHERNET_TYPE), at + ETHERNET_BYTES, at + ETHERNET_SOURCE);
  }

  private Kind cookedV2(int at) {
    if (at + COOKED_V2_BYTES > end) {
      return Kind.CUT;
    }
    packet.port = packet.port << 20 ^ Bytes.i32(bytes, at + COOKED_V2_INTERFACE);
    packet.hasOtherPorts = true;
    return cooked(at, COOKED_V2_BYTES, COOKED_V2_DEVICE, 0, COOKED_V2_SOURCE);
  }

  /** On the wire, an Ethernet header stood in the place of the cooked one. */
  private Kind cooked(int at, int headerBytes, int deviceAt, int typeAt, int sourceAt) {
    packet.wireBytes += ETHERNET_BYTES - headerBytes;
    if (at + headerBytes > end) {
      return Kind.CUT;
    }
    Kind kind = network(Bytes.u16(bytes, at + typeAt), at + headerBytes, at + sourceAt);
    boolean plainIp = kind == Kind.TCP || kind == Kind.OTHER;
    return plainIp && Bytes.u16(bytes, at + deviceAt) == DEVICE_INFINIBAND ? Kind.IPOIB : kind;
  }

  private Kind bareIp(int at) {
    packet.wireBytes += ETHERNET_BYTES;
    if (at >= end) {
      return Kind.CUT;
    }
    return Bytes.u8(bytes, at) >> 4 == 6 ? ipv6(at) : ipv4(at);
  }

  private Kind network(int outerType, int start, int sourceMac) {
    int type = outerType;
    int at = start;
    while (type == TYPE_VLAN || type == TYPE_OUTER_VLAN || type == TYPE_OLD_OUTER_VLAN) {
      if (at + TAG_BYTES > end) {
        return Kind.CUT;
      }
      packet.lane = at == start ? Bytes.u8(bytes, at) >> 5 : packet.lane;
      type = Bytes.u16(bytes, at + 2);
      at += TAG_BYTES;
    }
    return switch (type) {
      case TYPE_IPV4 -> ipv4(at);
      case TYPE_IPV6 -> ipv6(at);
      case TYPE_ROCE_V1 -> roceV1(at);
      case TYPE_MAC_CONTROL -> pause(at, sourceMac);
      default -> Kind.OTHER;
    };
  }

  private Kind pause(int at, int sourceMac) {
    if (!Pauses.isPause(bytes, at, end)) {
      return Kind.OTHER;
    }
    packet.sourceLow = Bytes.i64(bytes, sourceMac) >>> 16;
    packet.payloadStart = at;
    return Kind.PAUSE;
  }

  private Kind ipv4(int at) {
    if (at + IPV4_BYTES > end) {
      return Kind.CUT;
    }
    if ((Bytes.u16(bytes, at + IPV4_FRAGMENT) & 0x1FFF) != 0) {
      return Kind.OTHER;
    }
    trafficClass(Bytes.u8(bytes, at + 1));
    packet.ipId = Bytes.u16(bytes, at + IPV4_ID);
    packet.sourceHigh = 0;
    packet.sourceLow = Address.IPV4 | Bytes.u32(bytes, at + IPV4_SOURCE, false);
    packet.destinationHigh = 0;
    packet.destinationLow = Address.IPV4 | Bytes.u32(bytes, at + IPV4_DESTINATION, false);
    return afterIp(Bytes.u8(bytes, at + IPV4_PROTOCOL), at + (bytes[at] & 0xF) * 4);
  }

  private Kind ipv6(int start) {
    if (start + GRH_BYTES > end) {
      return Kind.CUT;
    }
    trafficClass(Bytes.u16(bytes, start) >> 4 & 0xFF);
    globalAddresses(start);
    int next = Bytes.u8(bytes, start + GRH_NEXT);
    int at = start + GRH_BYTES;
    while (at + 2 <= end
        && (next == NEXT_HOP_OPTIONS || next == NEXT_ROUTING || next == NEXT_DESTINATION_OPTIONS)) {
      next = Bytes.u8(bytes, at);
      at += (Bytes.u8(bytes, at + 1) + 1) * 8;
    }
    return afterIp(next, at);
  }

  private Kind afterIp(int protocol, int at) {
    if (protocol != NEXT_UDP) {
      return protocol == NEXT_TCP ? Kind.TCP : Kind.OTHER;
    }
    if (at + UDP_BYTES > end) {
      return Kind.CUT;
    }
    if (Bytes.u16(bytes, at + UDP_DESTINATION) != ROCE_PORT) {
      return Kind.OTHER;
    }
    packet.protocol = Protocol.ROCEV2;
    return bth(at + UDP_BYTES, Bytes.u16(bytes, at + UDP_LENGTH) - UDP_BYTES);
  }

  private Kind roceV1(int at) {
    if (at + GRH_BYTES > end) {
      return Kind.CUT;
    }
    packet.protocol = Protocol.ROCEV1;
    trafficClass(Bytes.u16(bytes, at) >> 4 & 0xFF);
    globalAddresses(at);
    return afterGrh(at);
  }

  private Kind lrh(int at) {
    if (at + LRH_BYTES > end) {
      return Kind.CUT;
    }
    packet.protocol = Protocol.IB;
    packet.lane = Bytes.u8(bytes, at) >> 4;
    packet.serviceLevel = Bytes.u8(bytes, at + 1) >> 4;
    packet.congested = false;
    packet.sourceHigh = Address.LID;
    packet.sourceLow = Bytes.u16(bytes, at + LRH_SOURCE);
    packet.destinationHigh = Address.LID;
    packet.destinationLow = Bytes.u16(bytes, at + LRH_DESTINATION);
    return switch (bytes[at + 1] & 3) {
      case LRH_THEN_BTH -> bth(at + LRH_BYTES, lrhPacketBytes(bytes, at) - LRH_BYTES);
      case LRH_THEN_GRH -> nativeGrh(at + LRH_BYTES);
      default -> Kind.OTHER;
    };
  }

  /**
   * Within a subnet a port goes by its LID, with or without a GRH. Between two, that is a router's.
   */
  private Kind nativeGrh(int at) {
    if (at + GRH_BYTES > end) {
      return Kind.CUT;
    }
    boolean multicast = Bytes.u8(bytes, at + GRH_DESTINATION) == 0xFF;
    if (!multicast && Bytes.i64(bytes, at + GRH_SOURCE) != Bytes.i64(bytes, at + GRH_DESTINATION)) {
      globalAddresses(at);
    }
    return afterGrh(at);
  }

  private Kind afterGrh(int at) {
    return Bytes.u8(bytes, at + GRH_NEXT) == NEXT_BTH
        ? bth(at + GRH_BYTES, Bytes.u16(bytes, at + GRH_LENGTH))
        : Kind.OTHER;
  }

  private void globalAddresses(int at) {
    packet.sourceHigh = Bytes.i64(bytes, at + GRH_SOURCE);
    packet.sourceLow = Bytes.i64(bytes, at + GRH_SOURCE + Long.BYTES);
    packet.destinationHigh = Bytes.i64(bytes, at + GRH_DESTINATION);
    packet.destinationLow = Bytes.i64(bytes, at + GRH_DESTINATION + Long.BYTES);
  }

  private void trafficClass(int trafficClass) {
    packet.serviceLevel = trafficClass >> 2;
    packet.congested = (trafficClass & 3) == 3;
  }

  /** {@code length} runs from the base header through the ICRC. */
  private Kind bth(int at, int length) {
    if (at + BTH_BYTES > end) {
      return Kind.CUT;
    }
    Opcode opcode = Opcode.of(Bytes.u8(bytes, at));
    int headerBytes = BTH_BYTES + opcode.extensionBytes();
    int payloadLength = length - headerBytes - (bytes[at + 1] >> 4 & 3) - ICRC_BYTES;
    if (payloadLength < 0 && !opcode.isCnp()) {
      return Kind.MALFORMED;
    }
    packet.opcode = opcode;
    packet.congested |= (bytes[at + BTH_FECN] & 0x80) != 0;
    packet.destinationQp = Bytes.u24(bytes, at + BTH_QP);
    packet.psn = Bytes.u24(bytes, at + BTH_PSN);
    packet.payloadLength = opcode.isCnp() ? 0 : payloadLength;
    packet.payloadStart = Math.min(at + headerBytes, end);
    packet.payloadCaptured = Math.min(packet.payloadLength, end - packet.payloadStart);
    extensions(opcode, at + BTH_BYTES);
    return Kind.RDMA;
  }

  /** A packet whose extension headers were cut off still counts, with their fields unknown. */
  private void extensions(Opcode opcode, int at) {
    packet.syndrome = opcode.hasAeth() && at < end ? Bytes.u8(bytes, at) & 0x7F : Packet.UNKNOWN;
    boolean hasDeth = opcode.service() == Service.UD && at + opcode.extensionBytes() <= end;
    packet.sourceQp = hasDeth ? Bytes.u24(bytes, at + DETH_QP) : Packet.UNKNOWN;
    int reth = at + opcode.remoteAt();
    boolean hasReth = opcode.remoteAt() != Opcode.ABSENT && reth + RETH_BYTES <= end;
    packet.remoteAddress = hasReth ? Bytes.i64(bytes, reth) : 0;
    packet.remoteKey = hasReth ? Bytes.i32(bytes, reth + RETH_KEY) : 0;
    packet.remoteLength =
        hasReth && opcode.operation() != Operation.ATOMIC
            ? Bytes.u32(bytes, reth + RETH_LENGTH, false)
            : Packet.UNKNOWN;
  }
}
