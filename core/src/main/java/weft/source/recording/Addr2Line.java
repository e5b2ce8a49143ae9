package weft.source.recording;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks binutils' {@code addr2line} for functions and lines. Without that program, finds none. */
final class Addr2Line {
  private static final int ADDRESSES_PER_CALL = 5000;
  private static final String UNKNOWN = "??";
  private static final Pattern SIZED_SYMBOL =
      Pattern.compile("0(\\p{XDigit}{15}) 0(\\p{XDigit}{15}) ");
  private static final Pattern ADDRESS = Pattern.compile("0x[0-9a-f]{1,16}");
  private static final Pattern LINE = Pattern.compile("(.+:[1-9]\\d*)( \\(discriminator \\d+\\))?");

  /** Inlined wrappers, such as those of _FORTIFY_SOURCE, whose caller is the line of interest. */
  private static final Pattern HEADER = Pattern.compile(".*(/usr/include/.*|/weft\\.h:\\d+)");

  /** {@code line} is {@code file.c:12}. */
  record Place(String function, @Nullable String line) {
    String text(String moduleAndOffset) {
      String where = line == null ? moduleAndOffset : line;
      return function.equals(UNKNOWN) ? where : function + " (" + where + ")";
    }
  }

  private Addr2Line() {}

  static Map<Long, Place> look(String binary, List<Long> offsets) {
    Map<Long, Place> places = new HashMap<>();
    for (int first = 0; first < offsets.size(); first += ADDRESSES_PER_CALL) {
      List<String> command =
          new ArrayList<>(List.of("addr2line", "-a", "-f", "-i", "-C", "-e", binary));
      offsets.stream()
          .skip(first)
          .limit(ADDRESSES_PER_CALL)
          .forEach(o -> command.add("0x%x".formatted(o)));
      List<String> lines = new ArrayList<>();
      Binutils.read(command, lines::add);
      parse(lines, places);
    }
    dropGuesses(binary, places);
    return places;
  }

  /**
   * For an address in a function whose symbol was stripped, addr2line names the exported function
   * before it. So a name without a line stands only if some symbol's extent covers the address.
   */
  private static void dropGuesses(String binary, Map<Long, Place> places) {
    NavigableSet<Long> doubtful = new TreeSet<>();
    places.forEach(
        (offset, place) -> {
          if (place.line() == null && !place.function().equals(UNKNOWN)) {
            doubtful.add(offset);
          }
        });
    for (String table : List.of("--dynamic", "--no-sort")) {
      if (!doubtful.isEmpty()) {
        Binutils.read(
            List.of("nm", table, "--defined-only", "--print-size", binary),
            line -> {
              Matcher symbol = SIZED_SYMBOL.matcher(line);
              if (symbol.lookingAt()) {
                long start = Long.parseLong(symbol.group(1), 16);
                doubtful.subSet(start, start + Long.parseLong(symbol.group(2), 16)).clear();
              }
            });
      }
    }
    places.keySet().removeAll(doubtful);
  }

  /**
   * Each address is followed by pairs of lines, a function and its place, from the innermost out.
   */
  private static void parse(List<String> lines, Map<Long, Place> places) {
    long address = 0;
    boolean settled = true;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (ADDRESS.matcher(line).matches()) {
        address = Long.parseUnsignedLong(line.substring(2), 16);
        settled = false;
      } else if (++i < lines.size() && !settled) {
        Matcher place = LINE.matcher(lines.get(i));
        String fileAndLine = place.matches() ? new File(place.group(1)).getName() : null;
        places.put(address, new Place(withoutParameters(line), fileAndLine));
        settled = !(place.matches() && HEADER.matcher(place.group(1)).matches());
      }
    }
  }

  private static String withoutParameters(String function) {
    int depth = 0;
    for (int i = function.lastIndexOf(')'); i > 0; i--) {
      depth += function.charAt(i) == ')' ? 1 : function.charAt(i) == '(' ? -1 : 0;
      if (depth == 0) {
        return function.substring(0, i);
      }
    }
    return function;
  }
}
