package weft.table;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The way in which a call moves a file's data, told by its name. Calls that are neither, such as
 * {@code getdents64}, {@code readlink} or {@code MPI_Get}, move none, whatever their {@code bytes}.
 */
@SuppressWarnings("ImmutableEnumChecker") // The cache changes no answer.
public enum Direction {
  READ("(aio_)?p?readv?(64)?2?|fread|f?get[cs]|get(char|line|delim)|v?f?scanf|MPI_File_i?read.*"),
  /** A copy between two descriptors counts for its target. */
  WRITE(
      "(aio_)?p?writev?(64)?2?|fwrite|f?put[cs]|putchar|v?[fd]?printf|MPI_File_i?write.*"
          + "|sendfile(64)?|copy_file_range|splice");

  private final Pattern names;

  /** Readers ask for every call, and there are few names. */
  private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();

  Direction(String names) {
    this.names = Pattern.compile(names);
  }

  public boolean includes(String callName) {
    return verdicts.computeIfAbsent(callName, name -> names.matcher(name).matches());
  }

  /** {@link #includes} as an SQL condition on the column {@code name}. */
  public String sql() {
    return "regexp_full_match(name, '" + names.pattern() + "')";
  }
}
