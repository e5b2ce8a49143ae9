package weft.source.log;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.InputFile;

/** A log, the patterns that read it, and what its name tells. */
final class LogFile {
  private static final Pattern COMPRESSED = Pattern.compile("\\.(gz|zst|xz)$");
  private static final Pattern NUMBERED = Pattern.compile("\\.(\\d{1,3})$");
  private static final Pattern DATE =
      Pattern.compile(
          "(?<![\\dA-Za-z])((?:19[7-9]|20\\d)\\d)"
              + "(?:[-_.]?(0[1-9]|1[0-2])(?:[-_.]?(0[1-9]|[12]\\d|3[01])(?:\\d\\d){0,3})?)?(?!\\d)");

  private final InputFile input;
  private final List<PatternSet> sets;
  private final String name;
  private @Nullable Survey survey;
  private @Nullable Days days;

  /** The days that a name stands for: one, a month or a year. */
  record Period(LocalDate first, LocalDate last) {}

  LogFile(InputFile input, List<PatternSet> sets) {
    this.input = input;
    this.sets = sets;
    name = COMPRESSED.matcher(String.valueOf(input.path().getFileName())).replaceFirst("");
  }

  InputFile input() {
    return input;
  }

  List<PatternSet> sets() {
    return sets;
  }

  Survey survey() {
    if (survey == null) {
      survey = new Survey(input, sets);
      days = survey.days().orElse(null);
    }
    return survey;
  }

  /** Empty if no line lacks its year. */
  Optional<Days> days() {
    survey();
    return Optional.ofNullable(days);
  }

  /** The same for the files that rotation made of one log. */
  String family() {
    String stem = NUMBERED.matcher(name).replaceFirst("");
    return input.path().toAbsolutePath().normalize().getParent()
        + "/"
        + stem.replaceFirst("[-_.]?" + DATE.pattern(), "");
  }

  /** Rises from the oldest file of a family to the newest. */
  long turn() {
    Matcher number = NUMBERED.matcher(name);
    return period()
        .map(period -> period.first().toEpochDay() - Integer.MAX_VALUE)
        .orElse(number.find() ? -1 - Long.parseLong(number.group(1)) : 0);
  }

  Optional<Period> period() {
    Matcher date = DATE.matcher(name);
    if (!date.find()) {
      return Optional.empty();
    }
    Year year = Year.of(Integer.parseInt(date.group(1)));
    if (date.group(2) == null) {
      return Optional.of(new Period(year.atDay(1), year.atDay(year.length())));
    }
    YearMonth month = year.atMonth(Integer.parseInt(date.group(2)));
    if (date.group(3) == null) {
      return Optional.of(new Period(month.atDay(1), month.atEndOfMonth()));
    }
    LocalDate day = month.atDay(Math.min(month.lengthOfMonth(), Integer.parseInt(date.group(3))));
    return Optional.of(new Period(day, day));
  }

  Instant modified() {
    try {
      return Files.getLastModifiedTime(input.path()).toInstant();
    } catch (IOException e) {
      throw WeftException.cannot("read", input.path(), e);
    }
  }
}
