package weft.phases;

import it.unimi.dsi.fastutil.HashCommon;

/**
 * A message, one party's part in a collective, or the total of {@code count} of either.
 *
 * @param src a position among the {@link Parties}, as is {@code dst}
 * @param dst {@link #GROUP} if it went to each of several peers
 * @param lastNs when the last of a total was sent, as far as that is known
 * @param bytes to all peers, in all {@code count} sends
 */
record Send(
    int src,
    int dst,
    long timeNs,
    long lastNs,
    long count,
    int peers,
    long bytes,
    int tag,
    boolean collective,
    Role role) {
  static final int GROUP = -1;

  /** How much a send says about the phase that it is in. */
  enum Role {
    /** Makes up phases. */
    DATA,
    /** A small reduction or broadcast, or an empty message: a phase only where nothing else is. */
    SMALL,
    /** A barrier, or a send to oneself: counted, but never part of a shape. */
    NONE
  }

  long messages() {
    return count * peers;
  }

  long size() {
    return bytes / messages();
  }

  /** Equal for sizes between the same powers of two. */
  int sizeClass() {
    return Long.SIZE - Long.numberOfLeadingZeros(size());
  }

  /** Source and destination in one number, scrambled one to one so that it hashes well. */
  long pair() {
    return HashCommon.mix((long) src << Integer.SIZE | Integer.toUnsignedLong(dst));
  }
}
