package weft.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.WeftException;

/** The value of {@code --counters}: a set or a file of names. The sampler reads it in the end. */
public final class CounterSelection {
  private static final List<String> SETS = List.of("default", "minimal", "all", "none");
  private static final int MAX_BYTES = 1 << 20;
  // As in the sampler's selection.c.
  private static final Pattern WORD = Pattern.compile("[^\\s,;\"'\uFEFF\u00A0]+");
  private static final Pattern NAME = Pattern.compile("[\\w:.*?\\[\\]-]+");

  private CounterSelection() {}

  /** Whether the value names a set, in any letter case, and so no file. */
  public static boolean isSet(String setOrFile) {
    return SETS.contains(setOrFile.toLowerCase(Locale.ROOT));
  }

  /** Fails, naming the cause, for a value that the sampler could not use. */
  public static void check(String setOrFile) {
    if (isSet(setOrFile)) {
      return;
    }
    Path file = Path.of(setOrFile);
    if (!Files.isRegularFile(file)) {
      throw new WeftException(
          "--counters: '%s' is neither a set (%s) nor a file of counter names"
              .formatted(setOrFile, String.join(", ", SETS)));
    }
    List<String> lines = read(file).lines().toList();
    int names = 0;
    for (int i = 0; i < lines.size(); i++) {
      Matcher word = WORD.matcher(lines.get(i).split("#", 2)[0]);
      for (; word.find(); names++) {
        if (!NAME.matcher(word.group()).matches()) {
          throw new WeftException(
              "%s, line %d: '%s' is no counter name; give one name a line, and comments after #"
                  .formatted(file, i + 1, word.group()));
        }
      }
    }
    if (names == 0) {
      throw new WeftException(file + " names no counter; to sample nothing, use --counters none");
    }
  }

  private static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES);
      String text = new String(bytes, StandardCharsets.UTF_8);
      if (bytes.length == MAX_BYTES || text.indexOf('\0') >= 0) {
        throw new WeftException(file + " is no list of counter names; give UTF-8 text under 1 MiB");
      }
      return text;
    } catch (IOException e) {
      throw WeftException.cannot("read", file, e);
    }
  }
}
