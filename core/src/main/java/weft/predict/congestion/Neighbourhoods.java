package weft.predict.congestion;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weft.exposure.Layout;

/** The groups of hosts within which jobs count as neighbours. */
final class Neighbourhoods {
  /** What a group is. A model that learnt with one kind cannot answer with another. */
  enum Kind {
    LEAVES,
    CABINETS,
    /** Hosts with consecutive numbers are mostly cabled side by side. */
    NUMBERS,
    NONE
  }

  private static final int HOSTS_PER_BLOCK = 16;
  private static final Pattern NUMBERED = Pattern.compile("([^.]*?)(\\d{1,9})(\\..*)?");

  private final Layout layout;
  private final Kind kind;
  private final int[] blockOfHost;

  Neighbourhoods(Layout layout) {
    this.layout = layout;
    int jobs = layout.schedule().jobs().size();
    if (layout.fabric().isPresent()) {
      kind = Kind.LEAVES;
    } else if (layout.schedule().hosts().isEmpty()) {
      kind = Kind.NONE;
    } else {
      boolean inCabinets = IntStream.range(0, jobs).anyMatch(job -> layout.spread(job) > 0);
      kind = inCabinets ? Kind.CABINETS : Kind.NUMBERS;
    }
    Map<String, Integer> blocks = new HashMap<>();
    blockOfHost =
        layout.schedule().hosts().stream()
            .mapToInt(host -> blocks.computeIfAbsent(block(host), unseen -> blocks.size()))
            .toArray();
  }

  Kind kind() {
    return kind;
  }

  /** Empty if the job's hosts are not known. */
  IntSet of(int job) {
    if (kind != Kind.NUMBERS) {
      return layout.groups(job);
    }
    IntSet blocks = new IntOpenHashSet();
    layout.schedule().forEachHost(job, host -> blocks.add(blockOfHost[host]));
    return blocks;
  }

  private static String block(String host) {
    Matcher name = NUMBERED.matcher(host);
    return name.matches()
        ? name.group(1) + " " + Integer.parseInt(name.group(2)) / HOSTS_PER_BLOCK
        : host;
  }
}
