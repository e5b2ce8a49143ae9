package weft.source.ibnet;

import weft.source.InputFile;
import weft.table.RowSink;
import weft.units.Human;

/** Counts the lines of a file that look like data and cannot be used. */
final class Skipped {
  private int count;
  private int first;

  void add(int line) {
    if (count++ == 0) {
      first = line;
    }
  }

  void report(InputFile file, String why, RowSink sink) {
    if (count > 0) {
      sink.warn(
          "%s: skipped %s %s, first at line %d"
              .formatted(file.name(), Human.count(count, "line"), why, first));
    }
  }
}
