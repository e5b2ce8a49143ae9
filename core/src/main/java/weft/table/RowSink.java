package weft.table;

/** Takes the rows of one source, in any order. Not safe for use by several threads. */
public interface RowSink {
  /** Opens a warning that tells of no damage and no doubt. */
  String NOTE = "note: ";

  void add(Row row);

  /** Says, in one line, what was skipped or is in doubt. It stays with the run. */
  void warn(String message);
}
