package weft.source.log;

import java.time.LocalDate;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.source.log.LogFile.Period;
import weft.units.Human;

/** Finds the year of each log's first line. Logs that are read together bear on each other. */
final class Years {
  /** A file's clock and its lines' may be in different zones. */
  private static final int SLACK_DAYS = 2;

  private static final int NEARBY_DAYS = 62;

  private final List<LogFile> files;
  private final @Nullable Integer given;
  private final Map<LogFile, Start> starts = new HashMap<>();

  /**
   * @param basis what the year was inferred from; null if the user gave it
   */
  record Start(int year, @Nullable String basis) {}

  /** The files of one rotated log, oldest first, each with its new years since the first. */
  private record Chain(List<LogFile> files, List<Integer> turns, int earliest, int latest) {}

  Years(List<LogFile> files, @Nullable Integer given) {
    this.files = files;
    this.given = given;
  }

  /** The file must have lines without a year. */
  Start of(LogFile file) {
    if (starts.isEmpty()) {
      List<Chain> chains = chains();
      for (Chain chain : chains) {
        if (given == null) {
          infer(chain);
        } else {
          boolean later = chains.stream().anyMatch(other -> followsNewYear(chain, other));
          place(chain, given + (later ? 1 : 0), null);
        }
      }
    }
    return Objects.requireNonNull(starts.get(file));
  }

  /** One sentence for all the files that start alike, since a folder may hold hundreds. */
  Optional<String> assumption(Start start) {
    if (start.basis() == null) {
      return Optional.empty();
    }
    List<LogFile> alike = files.stream().filter(file -> start.equals(starts.get(file))).toList();
    String name = alike.get(0).input().name();
    return Optional.of(
        "%s no years; took %d for the first line, from the file's %s (--year sets it)"
            .formatted(
                alike.size() == 1
                    ? name + " has"
                    : name + " and " + Human.count(alike.size() - 1, "other log") + " have",
                start.year(),
                start.basis()));
  }

  private List<Chain> chains() {
    Map<String, List<LogFile>> families = new LinkedHashMap<>();
    for (LogFile file : files) {
      if (file.days().isPresent()) {
        String key =
            given == null && file.period().isPresent() ? file.input().name() : file.family();
        families.computeIfAbsent(key, family -> new ArrayList<>()).add(file);
      }
    }
    return families.values().stream().map(Years::chain).toList();
  }

  private static Chain chain(List<LogFile> family) {
    family.sort(Comparator.comparingLong(LogFile::turn));
    List<Integer> turns = new ArrayList<>();
    int earliest = daysOf(family.get(0)).earliest();
    int start = earliest;
    int latest = earliest;
    for (LogFile file : family) {
      Days days = daysOf(file);
      // A file may overlap the one before it, but neither begins nor ends much earlier.
      int least = Math.max(start - days.earliest(), latest - days.latest()) - NEARBY_DAYS;
      int turn = Days.yearOf(least + Days.YEAR - 1);
      turns.add(turn);
      start = days.earliest() + turn * Days.YEAR;
      latest = Math.max(latest, days.latest() + turn * Days.YEAR);
    }
    return new Chain(family, turns, earliest, latest);
  }

  /** Whether a log is far from the other within one year, and next to it in the year after. */
  private static boolean followsNewYear(Chain chain, Chain other) {
    return chain.latest() + Days.YEAR / 2 < other.earliest()
        && chain.earliest() + Days.YEAR < other.latest() + NEARBY_DAYS;
  }

  private void infer(Chain chain) {
    LogFile newest = chain.files().get(chain.files().size() - 1);
    Optional<Period> named = newest.period();
    if (named.isPresent()) {
      int middle = (Days.place(named.get().first()) + Days.place(named.get().last())) / 2;
      int distance = middle - (chain.earliest() + chain.latest()) / 2;
      boolean yearOnly = named.get().first().getMonth() != named.get().last().getMonth();
      int year = yearOnly ? named.get().first().getYear() : Days.yearOf(distance + Days.YEAR / 2);
      place(chain, year, "name");
      return;
    }
    LocalDate modified = LocalDate.ofInstant(newest.modified(), ZoneOffset.UTC);
    int year = Days.yearOf(Days.place(modified.plusDays(SLACK_DAYS)) - chain.latest());
    for (int earlier = year; earlier > year - 4; earlier--) {
      if (hasItsLeapDays(chain, earlier)) {
        year = earlier;
        break;
      }
    }
    place(chain, year, "modification time");
  }

  private static boolean hasItsLeapDays(Chain chain, int year) {
    for (int i = 0; i < chain.files().size(); i++) {
      int first = year + chain.turns().get(i);
      if (daysOf(chain.files().get(i)).leapDay().stream()
          .anyMatch(place -> !Year.isLeap(first + Days.yearOf(place)))) {
        return false;
      }
    }
    return true;
  }

  private void place(Chain chain, int year, @Nullable String basis) {
    for (int i = 0; i < chain.files().size(); i++) {
      starts.put(chain.files().get(i), new Start(year + chain.turns().get(i), basis));
    }
  }

  private static Days daysOf(LogFile file) {
    return file.days().orElseThrow();
  }
}
