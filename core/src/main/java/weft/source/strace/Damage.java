package weft.source.strace;

import weft.table.RowSink;
import weft.units.Human;

/** Counts what could not be read in the files of one source, and keeps the first place of each. */
final class Damage {
  private static final class Count {
    long count;
    String first = "";

    void add(String file, long line) {
      if (count++ == 0) {
        first = "line " + line + " of " + file;
      }
    }
  }

  private final Count skipped = new Count();
  private final Count lostResults = new Count();
  private final Count cutOff = new Count();

  void skipped(String file, long line) {
    skipped.add(file, line);
  }

  void lostResult(String file, long line) {
    lostResults.add(file, line);
  }

  void cutOff(String file, long line) {
    cutOff.add(file, line);
  }

  void report(RowSink sink) {
    if (skipped.count > 0) {
      sink.warn(
          "skipped %s that strace did not write, such as %s; strace -o FILE keeps a program's output apart"
              .formatted(Human.count(skipped.count, "line"), skipped.first));
    }
    if (lostResults.count > 0) {
      sink.warn(
          "counted %s with no result, and so with no bytes or time, such as the one before %s"
              .formatted(Human.count(lostResults.count, "system call"), lostResults.first));
    }
    if (cutOff.count > 0) {
      sink.warn(
          "skipped the end of %s cut off, such as at %s"
              .formatted(
                  Human.count(cutOff.count, "strace file")
                      + (cutOff.count == 1 ? " that is" : " that are"),
                  cutOff.first));
    }
  }
}
