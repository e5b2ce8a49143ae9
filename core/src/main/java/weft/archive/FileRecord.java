package weft.archive;

import java.io.Serializable;
import weft.WeftException;
import weft.run.Content;
import weft.source.SourceFormat;

/**
 * What an import last found at a path.
 *
 * @param format empty if the file has nothing to read
 * @param company see {@link SourceFormat#company}
 * @param problem why the file was skipped, naming it; else empty
 */
record FileRecord(Listing.Stat stat, String format, String company, Content content, String problem)
    implements Serializable {
  private static final Content UNREAD = new Content(0, "");

  static FileRecord empty(Listing.Stat stat) {
    return new FileRecord(stat, "", "", UNREAD, "");
  }

  static FileRecord skipped(Listing.Stat stat, String problem) {
    String named = problem.contains(stat.path()) ? problem : stat.path() + ": " + problem;
    return new FileRecord(stat, "", "", UNREAD, named.replaceAll("\\p{Cntrl}", "?"));
  }

  /** One file must not end an import of millions, even if it meets a fault in a reader. */
  static FileRecord skipped(Listing.Stat stat, Throwable failure) {
    if (failure instanceof WeftException) {
      return skipped(stat, String.valueOf(failure.getMessage()));
    }
    return skipped(
        stat,
        failure instanceof OutOfMemoryError
            ? "reading it needs more memory"
            : "internal error (" + failure + ")");
  }

  String path() {
    return stat.path();
  }

  boolean hasProblem() {
    return !problem.isEmpty();
  }

  boolean hasFormat() {
    return !format.isEmpty();
  }
}
