package weft.diagnose.storage;

import java.util.regex.Pattern;
import weft.table.Direction;

/** What a file call asks of the file system. */
enum Operation {
  READ,
  WRITE,
  /** Waits for data that was written before. */
  FLUSH,
  SEEK,
  /** Metadata, or a flush: streams and NFS write what they hold on closing. */
  CLOSE,
  METADATA;

  private static final Pattern FLUSHES =
      Pattern.compile("(MPI_File_|f|fdata|m)?sync(fs|_file_range)?|f?flush");
  private static final Pattern SEEKS = Pattern.compile(".*seek.*|rewind|ungetc");
  private static final Pattern CLOSES = Pattern.compile("(MPI_File_|f)?close");

  static Operation of(String name) {
    if (Direction.READ.includes(name)) {
      return READ;
    } else if (Direction.WRITE.includes(name)) {
      return WRITE;
    } else if (FLUSHES.matcher(name).matches()) {
      return FLUSH;
    } else if (SEEKS.matcher(name).matches()) {
      return SEEK;
    }
    return CLOSES.matcher(name).matches() ? CLOSE : METADATA;
  }

  boolean movesData() {
    return this == READ || this == WRITE;
  }
}
