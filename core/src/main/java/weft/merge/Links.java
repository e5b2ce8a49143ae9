package weft.merge;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses a few links for each host, enough to connect whatever the evidence connects. */
final class Links implements Precedences {
  private static final int PER_HOST = 6;

  private final Evidence evidence;
  private final Long2ObjectMap<Link> links = new Long2ObjectLinkedOpenHashMap<>();
  private final LongSet required;
  private final int[] degrees;

  /** A union-find forest of the hosts that are connected so far. */
  private final int[] parents;

  private Links(Evidence evidence, LongSet required) {
    this.evidence = evidence;
    this.required = required;
    degrees = new int[evidence.hostCount()];
    parents = new int[evidence.hostCount()];
    Arrays.setAll(parents, host -> host);
  }

  /** Also links the {@code required} pairs of hosts, each given as its {@link #key}. */
  static List<Link> of(Evidence evidence, LongSet required) {
    Links chosen = new Links(evidence, required);
    evidence.forEachMessage(chosen);
    // Collectives get an allowance of their own, as they may bound what messages leave open.
    Arrays.fill(chosen.degrees, 0);
    evidence.forEachMeeting(chosen::add);
    return List.copyOf(chosen.links.values());
  }

  static long key(int host, int other) {
    return End.pack(Math.min(host, other), Math.max(host, other));
  }

  @Override
  public void precedes(int from, long fromNs, int to, long toNs) {
    Link link = between(Math.min(from, to), Math.max(from, to));
    if (link != null) {
      link.add(from, fromNs, toNs);
    }
  }

  /** Compares each host with the lowest one only, since who came last is not known yet. */
  private void add(Meeting meeting) {
    int entering = Integer.MAX_VALUE;
    int leaving = Integer.MAX_VALUE;
    for (int i = 0; i < meeting.size(); i++) {
      int host = meeting.host(i);
      entering = meeting.enterNs(host) == Meeting.NO_ENTRY ? entering : Math.min(entering, host);
      leaving = meeting.exitNs(host) == Meeting.NO_EXIT ? leaving : Math.min(leaving, host);
    }
    if (Math.max(entering, leaving) < Integer.MAX_VALUE) {
      meeting.forEachThrough(entering, leaving, this);
      if (entering == leaving) {
        addExits(meeting, leaving);
      }
    }
  }

  /** Hosts that all wait for each other leave at nearly the same moment. */
  private void addExits(Meeting meeting, int lowest) {
    for (int i = 0; i < meeting.size(); i++) {
      int host = meeting.host(i);
      boolean mutual =
          meeting.enterNs(host) != Meeting.NO_ENTRY && meeting.exitNs(host) != Meeting.NO_EXIT;
      Link link = mutual && host != lowest ? between(lowest, host) : null;
      if (link != null) {
        link.addExits(meeting.exitNs(lowest), meeting.exitNs(host));
      }
    }
  }

  private @Nullable Link between(int first, int second) {
    long key = key(first, second);
    Link link = links.get(key);
    if (link == null
        && (Math.min(degrees[first], degrees[second]) < PER_HOST
            || root(first) != root(second)
            || required.contains(key))) {
      link = new Link(first, second, evidence.span(first));
      links.put(key, link);
      degrees[first]++;
      degrees[second]++;
      parents[root(second)] = root(first);
    }
    return link;
  }

  private int root(int host) {
    int at = host;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }
}
