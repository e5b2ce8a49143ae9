package weft.source.capture;

import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.source.capture.transport.Operation;
import weft.source.capture.transport.Service;

/**
 * What the first byte of the base transport header says.
 *
 * @param operation null if the packet is no part of a message
 * @param extensionBytes of the headers between the base header and the payload
 * @param remoteAt where among those the remote address and key are, or {@link #ABSENT}
 */
record Opcode(
    int code,
    String name,
    Service service,
    @Nullable Operation operation,
    boolean starts,
    boolean ends,
    boolean hasAeth,
    int extensionBytes,
    int remoteAt) {
  static final int ABSENT = -1;

  private static final int INFINIBAND_CNP = 0x80;
  private static final int ROCE_CNP = 0x81;
  private static final int DETH_BYTES = 8;
  private static final int XRCETH_BYTES = 4;
  private static final int CNP_BYTES = 16;

  /** In the order of the opcode's low five bits. */
  private enum Form {
    SEND_FIRST(Operation.SEND, 0),
    SEND_MIDDLE(Operation.SEND, 0),
    SEND_LAST(Operation.SEND, 0),
    SEND_LAST_WITH_IMMEDIATE(Operation.SEND, 4),
    SEND_ONLY(Operation.SEND, 0),
    SEND_ONLY_WITH_IMMEDIATE(Operation.SEND, 4),
    RDMA_WRITE_FIRST(Operation.WRITE, 16),
    RDMA_WRITE_MIDDLE(Operation.WRITE, 0),
    RDMA_WRITE_LAST(Operation.WRITE, 0),
    RDMA_WRITE_LAST_WITH_IMMEDIATE(Operation.WRITE, 4),
    RDMA_WRITE_ONLY(Operation.WRITE, 16),
    RDMA_WRITE_ONLY_WITH_IMMEDIATE(Operation.WRITE, 20),
    RDMA_READ_REQUEST(Operation.READ_REQUEST, 16),
    RDMA_READ_RESPONSE_FIRST(Operation.READ_DATA, 4),
    RDMA_READ_RESPONSE_MIDDLE(Operation.READ_DATA, 0),
    RDMA_READ_RESPONSE_LAST(Operation.READ_DATA, 4),
    RDMA_READ_RESPONSE_ONLY(Operation.READ_DATA, 4),
    ACKNOWLEDGE(null, 4),
    ATOMIC_ACKNOWLEDGE(null, 12),
    COMPARE_SWAP(Operation.ATOMIC, 28),
    FETCH_ADD(Operation.ATOMIC, 28),
    RESERVED(null, 0),
    SEND_LAST_WITH_INVALIDATE(Operation.SEND, 4),
    SEND_ONLY_WITH_INVALIDATE(Operation.SEND, 4);

    private final @Nullable Operation operation;
    private final int extensionBytes;

    Form(@Nullable Operation operation, int extensionBytes) {
      this.operation = operation;
      this.extensionBytes = extensionBytes;
    }

    boolean existsIn(Service service) {
      return switch (service) {
        case RC, XRC -> this != RESERVED;
        case UC -> compareTo(RDMA_READ_REQUEST) < 0;
        case UD -> this == SEND_ONLY || this == SEND_ONLY_WITH_IMMEDIATE;
        case OTHER -> false;
      };
    }
  }

  private static final Opcode[] ALL =
      IntStream.range(0, 256).mapToObj(Opcode::describe).toArray(Opcode[]::new);

  static Opcode of(int code) {
    return ALL[code];
  }

  /** Whether it takes a PSN of its sender's own. */
  boolean isRequest() {
    return operation != null && operation != Operation.READ_DATA;
  }

  boolean isCnp() {
    return code == ROCE_CNP || code == INFINIBAND_CNP;
  }

  private static Opcode describe(int code) {
    if (code == ROCE_CNP || code == INFINIBAND_CNP) {
      return opaque(code, "CNP", code == ROCE_CNP ? CNP_BYTES : 0);
    }
    Service service = serviceOf(code);
    Form[] forms = Form.values();
    Form form = (code & 0x1F) < forms.length ? forms[code & 0x1F] : Form.RESERVED;
    if (!form.existsIn(service)) {
      return opaque(code, String.format(Locale.ROOT, "OPCODE_0x%02X", code), 0);
    }
    String name = form.name();
    boolean middle = name.contains("MIDDLE");
    boolean response = form.operation == null || form.operation == Operation.READ_DATA;
    int before =
        service == Service.UD ? DETH_BYTES : service == Service.XRC && !response ? XRCETH_BYTES : 0;
    return new Opcode(
        code,
        service + "_" + name,
        service,
        form.operation,
        !middle && !name.contains("LAST"),
        !middle && !name.contains("FIRST"),
        response && !middle,
        before + form.extensionBytes,
        form.extensionBytes >= 16 ? before : ABSENT);
  }

  private static Opcode opaque(int code, String name, int extensionBytes) {
    return new Opcode(code, name, Service.OTHER, null, true, true, false, extensionBytes, ABSENT);
  }

  private static Service serviceOf(int code) {
    return switch (code & 0xE0) {
      case 0x00 -> Service.RC;
      case 0x20 -> Service.UC;
      case 0x60 -> Service.UD;
      case 0xA0 -> Service.XRC;
      default -> Service.OTHER;
    };
  }
}
