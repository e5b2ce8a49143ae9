package weft.source.recording;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks binutils' {@code addr2line} for functions and lines. Without that program, finds none. */
final class Addr2Line {
  private static final int ADDRESSES_PER_CALL = 5000;
  private static final int TIMEOUT_S = 120;
  private static final String UNKNOWN = "??";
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
      parse(run(command), places);
    }
    return places;
  }

  private static List<String> run(List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    // It would try to download symbols, and a login node may have no network.
    builder.environment().remove("DEBUGINFOD_URLS");
    try {
      Process process = builder.start();
      var unused =
          process
              .onExit()
              .orTimeout(TIMEOUT_S, TimeUnit.SECONDS)
              .whenComplete(
                  (p, late) -> {
                    if (late != null) {
                      process.destroyForcibly();
                    }
                  });
      try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
        return out.lines().toList();
      }
    } catch (IOException notInstalled) {
      return List.of();
    }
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
