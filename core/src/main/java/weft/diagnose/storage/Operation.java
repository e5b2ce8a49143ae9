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
  METADATA,
  /** Such as a lock, a mapping or a poll, whose time need not be the file system's. */
  OTHER;

  private static final Pattern FLUSHES =
      Pattern.compile("(MPI_File_|f|fdata|m)?sync(fs|_file_range)?|f?flush");
  private static final Pattern SEEKS = Pattern.compile(".*seek.*|rewind|ungetc");
  private static final Pattern CLOSES = Pattern.compile("(MPI_File_|f)?close");
  private static final Pattern NAMES_AND_ATTRIBUTES =
      Pattern.compile(
          ".*(open|creat|stat|access|link|rename|dir|dents|mknod|trunc|alloc|xattr|chmod|chown|utime"
              + "|delete|set_size|set_view|metadata).*");

  static Operation of(String name) {
    if (Direction.READ.includes(name)) {
      return READ;
    } else if (Direction.WRITE.includes(name)) {
      return WRITE;
    } else if (FLUSHES.matcher(name).matches()) {
      return FLUSH;
    } else if (SEEKS.matcher(name).matches()) {
      return SEEK;
    } else if (CLOSES.matcher(name).matches()) {
      return CLOSE;
    }
    return NAMES_AND_ATTRIBUTES.matcher(name).matches() ? METADATA : OTHER;
  }

  boolean movesData() {
    return this == READ || this == WRITE;
  }
}
