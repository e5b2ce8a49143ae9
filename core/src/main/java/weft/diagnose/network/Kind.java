package weft.diagnose.network;

import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;
import weft.diagnose.time.Transfer;

/**
 * Transfers that should take equally long: of one call, about one size, and perhaps one path.
 *
 * @param size in half octaves
 * @param src a rank, or {@link #ANY}, as is {@code dst}
 */
record Kind(Place place, int size, int src, int dst) {
  private static final int ANY = -1;

  static Kind of(Transfer transfer) {
    Rank src = transfer.src();
    return new Kind(
        transfer.place(), size(transfer), src == null ? ANY : src.rank(), transfer.dst().rank());
  }

  static Kind onAnyPath(Transfer transfer) {
    return new Kind(transfer.place(), size(transfer), ANY, ANY);
  }

  private static int size(Transfer transfer) {
    return (int) Math.round(2 * Math.log1p((double) transfer.bytes()) / Math.log(2));
  }
}
