package weft.source.log;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.source.InputFile;
import weft.source.log.Classifier.Kind;

/** A first pass over a log whose lines lack a year or a date, for what the whole can tell. */
final class Survey {
  /** Only a log in no order changes its day this often, and that much of it shows its range. */
  private static final int MOST_DAYS = 200_000;

  private final Stamp stamp = new Stamp();
  private final IntList days = new IntArrayList();
  private final Map<String, Host> hosts = new HashMap<>();
  private final Memo<Host> recentHosts = new Memo<>(this::host);
  private byte[] sameDay = {'\n'};

  private static final class Host {
    long lastUptimeNs;
    @Nullable Long bootNs;
  }

  Survey(InputFile file, List<PatternSet> sets) {
    Classifier classifier = new Classifier(sets);
    Line line = new Line();
    try (LogLines lines = new LogLines(file, line)) {
      while (lines.next()) {
        if (Scan.holds(line.bytes, line.from, line.to, sameDay)) {
          continue;
        }
        if (!hosts.isEmpty() && classifier.hasOnlyUptime(line)) {
          noteUptime(line);
        } else if (classifier.classify(line) != Kind.UNFIT) {
          look(line, sets.get(line.set));
        }
      }
    }
  }

  private void look(Line line, PatternSet set) {
    boolean dated = line.isDated() && stamp.read(line, set.timeFormatOf(line));
    if (line.has(Field.UPTIME)) {
      Host host = noteUptime(line);
      if (dated && stamp.year == 1970 && stamp.offsetSeconds == 0 && host.bootNs == null) {
        host.bootNs = stamp.second * 1_000_000_000 + stamp.nano - uptimeNs(line);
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

  private Host noteUptime(Line line) {
    Host host = recentHosts.orOfEmpty(line, Field.NODE);
    host.lastUptimeNs = Math.max(host.lastUptimeNs, uptimeNs(line));
    return host;
  }

  private Host host(String name) {
    return hosts.computeIfAbsent(name, unknown -> new Host());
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
    return host(host).lastUptimeNs;
  }

  /** Known where a line has both an uptime and a time since the epoch. */
  Optional<Long> bootNs(String host) {
    return Optional.ofNullable(host(host).bootNs);
  }
}
