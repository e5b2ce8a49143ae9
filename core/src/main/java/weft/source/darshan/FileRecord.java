package weft.source.darshan;

import java.util.List;

/** What one rank, or all together, did to one file through one layer. See {@link Layout}. */
final class FileRecord {
  static final long ALL_RANKS = -1;

  final long id;
  final long rank;

  /** The file was opened with fopen, and the record mixes stdio calls with POSIX ones. */
  final boolean isStream;

  private final long[] words;

  FileRecord(long id, long rank, long[] words, boolean isStream) {
    this.id = id;
    this.rank = rank;
    this.words = words;
    this.isStream = isStream;
  }

  /** A counter that Darshan did not keep holds -1. */
  long count(int position) {
    return Math.max(0, words[position]);
  }

  long count(List<Integer> positions) {
    return positions.stream().mapToLong(this::count).sum();
  }

  double seconds(int position) {
    return Double.longBitsToDouble(words[position]);
  }
}
