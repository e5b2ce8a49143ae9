package weft.source.capture;

import java.util.ArrayList;
import java.util.List;
import weft.units.Human;

/** What could not be read in the files of a capture. */
final class Damage {
  private static final int MOST_LISTED = 10;

  private final List<String> listed = new ArrayList<>();
  private long unlisted;

  void add(String warning) {
    if (listed.size() < MOST_LISTED) {
      listed.add(warning);
    } else {
      unlisted++;
    }
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>(listed);
    if (unlisted > 0) {
      warnings.add("skipped parts of the capture in " + Human.count(unlisted, "more place"));
    }
    return warnings;
  }
}
