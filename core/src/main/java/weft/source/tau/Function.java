package weft.source.tau;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weft.table.Api;

/**
 * What a timer measures, under the name that the other sources give it.
 *
 * @param site where a region starts in the source
 */
record Function(Api api, String name, @Nullable String site) {
  static final String PATH_ARROW = "=>";

  private static final Pattern BARE_CALL = Pattern.compile("(\\w++) ?\\(\\)(\\s++C)?|(MPI_\\w++)");
  private static final Pattern LOCATION = Pattern.compile("\\[\\{([^{}]++)} \\{(\\d++)");
  private static final Pattern STDIO =
      Pattern.compile("f(open(64)?|close|read|write|seek|flush|printf|scanf)|rewind");

  /**
   * @param wrapsIo the timer is one of TAU's wrappers of I/O calls
   */
  static Function of(String timer, boolean wrapsIo) {
    String name = StringUtils.substringBefore(timer, "[THROTTLED]").strip();
    Matcher call = BARE_CALL.matcher(name);
    if (call.matches()) {
      String bare = call.group(1) != null ? call.group(1) : call.group(3);
      if (bare.startsWith("MPI_")) {
        return new Function(bare.startsWith("MPI_File_") ? Api.MPIIO : Api.MPI, bare, null);
      }
      if (wrapsIo) {
        return new Function(STDIO.matcher(bare).matches() ? Api.STDIO : Api.POSIX, bare, null);
      }
    }
    Matcher location = LOCATION.matcher(name);
    if (location.find() && location.start() > 0) {
      String site = location.group(1) + ":" + location.group(2);
      return new Function(Api.REGION, name.substring(0, location.start()).strip(), site);
    }
    return new Function(Api.REGION, name, null);
  }

  /** The last timer of a call path. */
  static String leaf(String path) {
    int arrow = path.lastIndexOf(PATH_ARROW);
    return (arrow < 0 ? path : path.substring(arrow + PATH_ARROW.length())).strip();
  }

  boolean isCall() {
    return api != Api.REGION;
  }
}
