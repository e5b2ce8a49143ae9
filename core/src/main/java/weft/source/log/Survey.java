package weft.source.log;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weft.source.InputFile;
import weft.source.log.Classifier.Kind;

/** A first pass over a log whose lines lack a year or a date, for what the whole can tell. */
final class Survey {
  /** Only a log in no order changes its day this often, and that much of it shows its range. */
  private static final int MOST_DAYS = 200_000;

  private final Classifier classifier;
  private final Stamp stamp = new Stamp();
  private final IntList days = new IntArrayList();
  private final Map<String, Long> lastUptimesNs = new HashMap<>();
  private final Map<String, Long> bootsNs = new HashMap<>();
  private final Memo<String> hosts = new Memo<>(name -> name);
  private byte[] sameDay = {'\n'};

  Survey(InputFile file, List<PatternSet> sets) {
    classifier = new Classifier(sets);
    new LogLines(this::look).read(file);
  }

  private void look(Line line) {
    if (Scan.holds(line.bytes, line.from, line.to, sameDay)) {
      return;
    }
    Kind kind = classifier.classify(line);
    boolean dated =
        (line.has(Field.TIME) || line.has(Field.DATE))
            && stamp.read(line, classifier.timeFormat(kind));
    if (line.has(Field.UPTIME)) {
      String host = line.has(Field.NODE) ? hosts.of(line, Field.NODE) : "";
      long uptimeNs = uptimeNs(line);
      lastUptimesNs.merge(host, uptimeNs, Math::max);
      if (dated && stamp.year == 1970 && stamp.offsetSeconds == 0) {
        bootsNs.putIfAbsent(host, stamp.second * 1_000_000_000 + stamp.nano - uptimeNs);
      }
    }
    if (dated && stamp.year == Stamp.NONE) {
      int day = Days.number(stamp.month, stamp.day);
      if (days.isEmpty() || (days.getInt(days.size() - 1) != day && days.size() < MOST_DAYS)) {
        days.add(day);
      }
      sameDay = Arrays.copyOfRange(line.bytes, line.from, stamp.dayEnd);
    }
  }

  static long uptimeNs(Line line) {
    long ns = 0;
    long unit = 0;
    for (int at = line.start(Field.UPTIME); at < line.end(Field.UPTIME); at++) {
      int digit = line.bytes[at] - '0';
      if (line.bytes[at] == '.') {
        unit = 1_000_000_000;
      } else if (digit >= 0 && digit <= 9 && unit == 0) {
        ns = ns * 10 + digit * 1_000_000_000L;
      } else if (digit >= 0 && digit <= 9 && unit > 1) {
        unit /= 10;
        ns += digit * unit;
      }
    }
    return ns;
  }

  /** Empty if no line lacks its year. */
  Optional<Days> days() {
    return days.isEmpty() ? Optional.empty() : Optional.of(new Days(days));
  }

  long lastUptimeNs(String host) {
    return lastUptimesNs.getOrDefault(host, 0L);
  }

  /** Known where a line has both an uptime and a time since the epoch. */
  Optional<Long> bootNs(String host) {
    return Optional.ofNullable(bootsNs.get(host));
  }
}
