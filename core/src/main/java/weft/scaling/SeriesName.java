package weft.scaling;

import java.util.List;
import java.util.stream.Stream;

/** What a series measures. The parts of a call path are joined by {@code ->}. */
public record SeriesName(String callpath, String metric) {
  public static final String TIME = "time";
  public static final String HITS = "hits";
  public static final String SIZE = "size";

  /** The run time of the rank that ran longest. */
  public static final SeriesName WALL = new SeriesName("wall", TIME);

  /** The time in file I/O, counted once however many layers a call passed through. */
  public static final SeriesName IO = new SeriesName("io->total", TIME);

  static final String ARROW = "->";

  private static final int SHORT_LENGTH = 56;

  /** Whether it holds other series, and so does not compete with them. */
  public boolean isTotal() {
    return equals(WALL) || equals(IO);
  }

  /** For a table. A long path loses its functions' arguments, and then its outermost callers. */
  public String shortCallpath() {
    if (callpath.length() <= SHORT_LENGTH) {
      return callpath;
    }
    List<String> parts =
        Stream.of(callpath.split(ARROW, -1))
            .map(part -> part.replaceFirst("(?<=.)\\(.*", ""))
            .toList();
    int first = parts.size() - 1;
    for (int length = parts.get(first).length(); first > 0; first--) {
      length += ARROW.length() + parts.get(first - 1).length();
      if (length > SHORT_LENGTH) {
        break;
      }
    }
    return (first > 0 ? "..." + ARROW : "")
        + String.join(ARROW, parts.subList(first, parts.size()));
  }

  String root() {
    int arrow = callpath.indexOf(ARROW);
    return arrow < 0 ? callpath : callpath.substring(0, arrow);
  }

  String leaf() {
    int arrow = callpath.lastIndexOf(ARROW);
    return arrow < 0 ? callpath : callpath.substring(arrow + ARROW.length());
  }

  @Override
  public String toString() {
    return metric.isEmpty() ? callpath : callpath + " (" + metric + ")";
  }
}
