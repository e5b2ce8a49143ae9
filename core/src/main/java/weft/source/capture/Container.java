package weft.source.capture;

import java.util.Optional;

/** The layout of a capture file: a series of records, some of which hold frames. */
interface Container {
  int NO_RECORD = -1;

  /** The layout of the file that begins with these bytes. */
  static Optional<Container> of(byte[] head) {
    if (Pcap.begins(head)) {
      return Optional.of(new Pcap());
    }
    if (Pcapng.begins(head)) {
      return Optional.of(new Pcapng());
    }
    return Erf.begins(head) ? Optional.of(new Erf()) : Optional.empty();
  }

  /** How much of a record {@link #recordLength} needs. No record is shorter. */
  int headerBytes();

  /** With its header; {@link #NO_RECORD} if none can begin here. Changes no state. */
  int recordLength(byte[] bytes, int at);

  /** Whether the whole record bears out its length, which would otherwise swallow sound ones. */
  default boolean isIntact(byte[] bytes, int at, int length) {
    return true;
  }

  /** A stricter test, which arbitrary bytes should fail. The whole record is there. */
  boolean fitsAfterDamage(byte[] bytes, int at, int length);

  /**
   * Takes in a record of {@code frame.bytes}. If it holds a frame, fills in the rest and says so.
   */
  boolean read(int at, int length, Frame frame);

  /** Records that should have held a frame, but contradicted themselves. */
  default long unreadableRecords() {
    return 0;
  }
}
