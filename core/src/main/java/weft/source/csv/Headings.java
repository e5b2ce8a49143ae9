package weft.source.csv;

import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import weft.WeftException;

/** Finds the column that a user names: as it is spelled, or else in any case and without a unit. */
record Headings(Sheet sheet) {
  private static final int MAX_LISTED_CHARS = 400;
  private static final List<UnaryOperator<String>> SPELLINGS =
      List.of(
          UnaryOperator.identity(),
          Headings::letters,
          name -> letters(Heading.of(name, "").name()));

  OptionalInt find(String name) {
    List<String> header = sheet.header().cells();
    for (int way = 0; way < SPELLINGS.size(); way++) {
      UnaryOperator<String> spelled = SPELLINGS.get(way);
      String wanted = way == 0 ? name.strip() : letters(name);
      int[] found =
          IntStream.range(0, header.size())
              .filter(at -> !wanted.isEmpty() && spelled.apply(header.get(at)).equals(wanted))
              .toArray();
      if (found.length > 1) {
        throw new WeftException(
            "%s, line %d: columns %d and %d are both called %s; rename one"
                .formatted(
                    sheet.file().name(), sheet.header().line(), found[0] + 1, found[1] + 1, name));
      }
      if (found.length == 1) {
        return OptionalInt.of(found[0]);
      }
    }
    return OptionalInt.empty();
  }

  String listed() {
    return StringUtils.abbreviate(String.join(", ", sheet.header().cells()), MAX_LISTED_CHARS);
  }

  /** Empty for a condition such as {@code a > 1}, which must not pass for a column {@code a1}. */
  private static String letters(String name) {
    return StringUtils.containsAny(name, "<>=")
        ? ""
        : name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
