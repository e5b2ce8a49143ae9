package weft.archive;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weft.run.Content;

/**
 * A source of an archive.
 *
 * @param files by path, as they were when they were read
 * @param replaceable whether its rows would count twice beside those of the same files, grown. Rows
 *     of logs, snapshots, accounting and fabrics would not
 */
record SourceRecord(
    int id,
    String format,
    String sha256,
    Map<String, Content> files,
    boolean replaceable,
    List<String> warnings)
    implements Serializable {
  SourceRecord withId(int newId) {
    return new SourceRecord(newId, format, sha256, files, replaceable, warnings);
  }

  /** A recording's status files are rewritten while the job runs, and removed at its end. */
  Map<String, Content> lastingFiles() {
    return files.entrySet().stream()
        .filter(file -> !(format.equals("recording") && file.getKey().endsWith(".status")))
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
