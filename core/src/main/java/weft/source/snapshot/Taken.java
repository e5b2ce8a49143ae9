package weft.source.snapshot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.WeftException;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.table.PortReadingRow;
import weft.units.Dates;

/**
 * When a snapshot was taken, which its tool does not say.
 *
 * @param datedBy as in {@link PortReadingRow}
 * @param series the names of the file and its folder without the date, which a nightly job keeps
 */
record Taken(long timeNs, String datedBy, String series) {
  static final String AT = "at";
  static final String CONTENT = "content";
  private static final String NAME = "name";

  static final Pattern GUID =
      Pattern.compile(
          "(?i)(?<![a-z0-9])(?:0x\\p{XDigit}{1,16}|(?=\\d*[a-f])\\p{XDigit}{16})(?!\\p{XDigit})");

  private static final String CLOCK =
      "(?<hour>[01]\\d|2[0-3])(?:[-:._h]?(?<minute>[0-5]\\d)(?:[-:._m]?(?<second>[0-5]\\d))?)?"
          + "(?<zone>Z|(?<=:\\d\\d)[-+]\\d\\d:?\\d\\d|\\+\\d\\d:?\\d\\d)?";
  private static final Pattern DATE =
      Pattern.compile(
          "(?<!\\d)(?:(?:(?<year>20\\d\\d)(?<gap>[-_./]?)(?<month>0[1-9]|1[0-2])\\k<gap>(?<day>[0-3]\\d)"
              + "|(?<spelled>[0-3]\\d[-.](?:[0-3]\\d|\\p{Alpha}{3})[-.]20\\d\\d))"
              + "(?:[-_.T /]{0,2}"
              + CLOCK
              + ")?|(?<epoch>[12]\\d{9}))(?!\\d)");

  /** A name that is or ends in a time of day, within a folder that has the day. */
  private static final Pattern TIME_OF_DAY =
      Pattern.compile(
          "(?<![\\p{Alnum}])([01]\\d|2[0-3])[-:_h]?[0-5]\\d([-:_m]?[0-5]\\d)?(?=\\.|$)");

  private static final Pattern FOLDERS_OF_DAY = Pattern.compile("/(20\\d\\d/\\d\\d/\\d\\d)$");

  /** By {@code --at}, else by the name of the file or its folder, else by when it was modified. */
  static Taken of(InputFile file, LogHints hints) {
    Path path = file.path().toAbsolutePath().normalize();
    String name = GUID.matcher(String.valueOf(path.getFileName())).replaceAll("");
    String folder = folderName(path);
    Matcher time = TIME_OF_DAY.matcher(name);
    boolean timed = time.find();
    Optional<String> named =
        dateIn(name).or(() -> dateIn(timed ? folder + "T" + time.group() : folder));
    String series =
        (DATE.matcher(folder).replaceAll("") + "/")
            + (named.isEmpty()
                    ? ""
                    : TIME_OF_DAY.matcher(DATE.matcher(name).replaceAll("")).replaceAll(""))
                .replaceFirst("\\.(gz|zst|xz)$", "");
    Instant at = hints.at();
    if (at != null) {
      return new Taken(TimeUnit.SECONDS.toNanos(at.getEpochSecond()) + at.getNano(), AT, series);
    }
    try {
      return named
          .map(date -> new Taken(hints.dates().nanos(date), NAME, series))
          .orElseGet(() -> new Taken(modifiedNs(file), PortReadingRow.MODIFIED, series));
    } catch (IllegalArgumentException inDoubt) {
      throw new WeftException(
          "%s: in its name, %s, or date it with --at".formatted(file.name(), inDoubt.getMessage()),
          inDoubt);
    }
  }

  /** ibdiagnet makes a folder of its own, so the one above that counts too. */
  private static String folderName(Path file) {
    Path folder = file.resolve("..").normalize();
    if (String.valueOf(folder.getFileName()).matches("ibdiagnet2?")) {
      folder = folder.resolve("..").normalize();
    }
    Matcher days = FOLDERS_OF_DAY.matcher(folder.toString());
    return days.find() ? days.group(1) : String.valueOf(folder.getFileName());
  }

  private static Optional<String> dateIn(String name) {
    Matcher date = DATE.matcher(name);
    return date.find() ? Optional.of(spelledOut(date)).filter(Dates::looksLike) : Optional.empty();
  }

  private static String spelledOut(Matcher date) {
    if (date.group("epoch") != null) {
      return date.group("epoch");
    }
    String day =
        Objects.requireNonNullElseGet(
            date.group("spelled"),
            () -> String.join("-", date.group("year"), date.group("month"), date.group("day")));
    return "%s %s:%s:%s%s"
        .formatted(
            day,
            Objects.requireNonNullElse(date.group("hour"), "00"),
            Objects.requireNonNullElse(date.group("minute"), "00"),
            Objects.requireNonNullElse(date.group("second"), "00"),
            Objects.requireNonNullElse(date.group("zone"), ""));
  }

  /**
   * In whole seconds, which is all that an archive keeps. ibdiagnet writes its files over minutes,
   * so they all go by its database, if that is of the same hour.
   */
  private static long modifiedNs(InputFile file) {
    try {
      long own = Files.getLastModifiedTime(file.path()).to(TimeUnit.SECONDS);
      String name = String.valueOf(file.path().getFileName());
      Path database =
          file.path().resolveSibling(name.replaceFirst("\\.(pm|net_dump_ext)\\b", ".db_csv"));
      long shared =
          Files.exists(database) ? Files.getLastModifiedTime(database).to(TimeUnit.SECONDS) : own;
      return TimeUnit.SECONDS.toNanos(
          Math.abs(shared - own) < TimeUnit.HOURS.toSeconds(1) ? shared : own);
    } catch (IOException e) {
      throw WeftException.cannot("read", file.path(), e);
    }
  }
}
