package weft.scaling;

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

  /** Whether it holds other series, and so does not compete with them. */
  public boolean isTotal() {
    return equals(WALL) || equals(IO);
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
