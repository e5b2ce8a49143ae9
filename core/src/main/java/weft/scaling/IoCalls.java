package weft.scaling;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells file I/O by its name, for measurements that come with no total of it. */
final class IoCalls {
  /** The system calls that work on files, as an expression that both Java and DuckDB read. */
  static final String FILE_CALLS =
      "p?(read|write)(v|v2|64)?|open(at2?|64)?|creat|close|_?l?lseek(64)?|f(data)?sync|syncfs"
          + "|sync_file_range|f?truncate|fallocate|fadvise64|(new)?[fl]?stat(at|x|fs|64)?"
          + "|(unlink|rename|mkdir)(at2?)?|rmdir|getdents(64)?|flock|sendfile|copy_file_range";

  private static final Pattern FILE_CALL =
      Pattern.compile(FILE_CALLS + "|f(open|close|read|write|flush|seek|puts|printf)(64)?");
  private static final Pattern WORD =
      Pattern.compile("(^|[^a-z])(i/?o|read|write|checkpoint|storage)([^a-z]|$)");

  /** The same I/O shows in each layer that it passes through. The highest comes first. */
  enum Layer {
    /** A region of the program that is named for its I/O. */
    PROGRAM,
    MPI_IO,
    LIBRARY,
    SYSTEM
  }

  private IoCalls() {}

  static Optional<Layer> layerOf(SeriesName name) {
    String leaf = name.leaf().toLowerCase(Locale.ROOT).replaceFirst("\\(.*", "").strip();
    List<String> parts = List.of(name.callpath().toLowerCase(Locale.ROOT).split(SeriesName.ARROW));
    if (leaf.startsWith("mpi_file_") || parts.contains("mpiio")) {
      return Optional.of(Layer.MPI_IO);
    }
    boolean fileCall = FILE_CALL.matcher(leaf).matches();
    if (name.root().equals(Capture.STRACE)) {
      return fileCall ? Optional.of(Layer.SYSTEM) : Optional.empty();
    }
    if (fileCall || parts.contains("posix") || parts.contains("stdio")) {
      return Optional.of(Layer.LIBRARY);
    }
    return WORD.matcher(leaf).find() || name.root().equalsIgnoreCase("io")
        ? Optional.of(Layer.PROGRAM)
        : Optional.empty();
  }
}
