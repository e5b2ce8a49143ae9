package weft.simulate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import weft.fabric.Fabric;
import weft.fabric.Terminal;
import weft.hosts.HostList;
import weft.scenario.Placement;
import weft.units.Human;

/** Reads which hosts the servers and the jobs ask for, and checks that the fabric has them. */
final class HostClaims {
  record Claim(int count, Placement placement) {}

  private final Fabric fabric;
  private final Set<String> named = new HashSet<>();
  private final List<Entry> counted = new ArrayList<>();

  HostClaims(Fabric fabric) {
    this.fabric = fabric;
  }

  /** Of a table with {@code hosts}, or with a count and perhaps a {@code placement}. */
  Claim read(Section section, String countKey, Placement.Rule usual) {
    Optional<Entry> hosts = section.get("hosts");
    Optional<Entry> placement = section.get("placement");
    if (hosts.isEmpty()) {
      return counted(
          section.require(countKey, "16, or hosts = \"node[01-16]\""),
          placement
              .map(entry -> entry.oneOf(List.of(Placement.Rule.values()), Placement.Rule::label))
              .orElse(usual));
    }
    if (placement.isPresent()) {
      throw placement.get().mistake("the hosts are named already; remove one of the two");
    }
    Claim claim = listed(hosts.get());
    Optional<Entry> count = section.get(countKey);
    if (count.isPresent() && count.get().whole() != claim.count()) {
      throw count.get().mistake("hosts names " + claim.count() + "; remove " + countKey);
    }
    return claim;
  }

  Claim counted(Entry count, Placement.Rule rule) {
    counted.add(count);
    return new Claim(count.whole(1, Integer.MAX_VALUE), rule);
  }

  Claim listed(Entry hosts) {
    List<String> names = new ArrayList<>();
    Set<Terminal> seen = new HashSet<>();
    for (Entry item : hosts.items()) {
      for (String name : item.parsed(HostList::expand)) {
        Terminal terminal = item.parsed(text -> fabric.terminal(name));
        if (!seen.add(terminal)) {
          throw item.mistake(Spelling.quoted(name) + " is listed twice; remove one");
        }
        named.add(terminal.host());
        names.add(name);
      }
    }
    if (names.isEmpty()) {
      throw hosts.mistake("the list is empty; name hosts, as in \"node[01-16]\"");
    }
    return new Claim(names.size(), new Placement.Hosts(List.copyOf(names)));
  }

  /** Once all are read: named hosts may be shared, but counted ones are each a host more. */
  void checkRoom() {
    long free = fabric.hosts().size() - (long) named.size();
    for (Entry count : counted) {
      if (count.whole() > free) {
        throw count.mistake(
            "%s is too many, with %s of the fabric's %s left; ask for fewer, or use a larger fabric"
                .formatted(
                    Human.count(count.whole()),
                    Human.count(free),
                    Human.count(fabric.hosts().size(), "host")));
      }
      free -= count.whole();
    }
  }
}
