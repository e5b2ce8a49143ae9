package weft.source.darshan;

import java.nio.ByteBuffer;
import weft.table.Api;

/**
 * One read or write that DXT traced. Segments sort by rank and start, an enclosing one first.
 *
 * @param thread its pthread id, or 0 if the log has none
 */
record Segment(
    int rank,
    boolean mpiio,
    boolean write,
    long file,
    long thread,
    long startNs,
    long endNs,
    long bytes)
    implements Comparable<Segment> {
  static final int BYTES = Integer.BYTES + 2 + 5 * Long.BYTES;

  static Segment from(ByteBuffer in) {
    return new Segment(
        in.getInt(),
        in.get() != 0,
        in.get() != 0,
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong());
  }

  void putInto(ByteBuffer out) {
    out.putInt(rank).put((byte) (mpiio ? 1 : 0)).put((byte) (write ? 1 : 0));
    out.putLong(file).putLong(thread).putLong(startNs).putLong(endNs).putLong(bytes);
  }

  Api api() {
    return mpiio ? Api.MPIIO : Api.POSIX;
  }

  @Override
  public int compareTo(Segment other) {
    if (rank != other.rank) {
      return Integer.compare(rank, other.rank);
    }
    if (startNs != other.startNs) {
      return Long.compare(startNs, other.startNs);
    }
    return mpiio != other.mpiio
        ? Boolean.compare(other.mpiio, mpiio)
        : Long.compare(endNs, other.endNs);
  }
}
