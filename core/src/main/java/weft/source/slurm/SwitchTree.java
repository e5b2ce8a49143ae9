package weft.source.slurm;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.WeftException;
import weft.hosts.HostList;
import weft.source.FabricLines;
import weft.source.InputFile;
import weft.table.LinkRow;
import weft.table.NodeRow;
import weft.table.RowSink;

/** Reads one topology.conf. It has no ports, so they are numbered in the order of the file. */
final class SwitchTree {
  private static final int MAX_LINE = 1 << 20;
  private static final int MAX_LINKS = 4 * HostList.MAX_HOSTS;
  private static final Pattern KEY = Pattern.compile("(?<!\\S)(\\w++)\\s*+=");

  private record Switch(int line, Set<String> hosts, Set<String> children) {}

  private final InputFile file;
  private final RowSink sink;
  private final Map<String, Switch> switches = new LinkedHashMap<>();
  private final Map<String, Integer> lastPort = new HashMap<>();
  private final StringBuilder continued = new StringBuilder();
  private int links;

  SwitchTree(InputFile file, RowSink sink) {
    this.file = file;
    this.sink = sink;
  }

  void read() {
    FabricLines.forEach(file, MAX_LINE, sink, this::line);
    if (!continued.isEmpty()) {
      sink.warn(
          file.name() + " ends with a backslash, so it may be cut off; skipped its last line");
    }
    switches
        .keySet()
        .forEach(name -> sink.add(new NodeRow(name, NodeRow.SWITCH, name, null, null, null)));
    switches.forEach((name, each) -> each.hosts.forEach(host -> plug(host, name)));
    switches.forEach(this::connectChildren);
    if (switches.values().stream().anyMatch(each -> !each.children.isEmpty())) {
      sink.warn(
          file.name()
              + " has no cable counts, so one cable joins each switch to its parent, which overstates congestion; ibnetdiscover shows the real ones");
    }
  }

  private void line(String text, int number) {
    String content = text.split("#", 2)[0].strip();
    boolean goesOn = content.endsWith("\\");
    if (continued.append(content, 0, content.length() - (goesOn ? 1 : 0)).length() > MAX_LINE) {
      throw problem(number, "the continued line is too long; use ranges such as node[001-100]");
    }
    if (goesOn) {
      return;
    }
    Map<String, String> settings = settings(continued.toString());
    continued.setLength(0);
    if (settings.containsKey("switchname")) {
      define(settings, number);
    } else if (!content.isEmpty() && !switches.isEmpty()) {
      sink.warn("%s: skipped line %d, which has no SwitchName=".formatted(file.name(), number));
    }
  }

  private void define(Map<String, String> settings, int number) {
    String name = settings.getOrDefault("switchname", "");
    Set<String> children = names(settings.getOrDefault("switches", ""), number);
    // scontrol lists all hosts below an upper switch too.
    boolean derived = settings.containsKey("level") && !children.isEmpty();
    Set<String> hosts = names(derived ? "" : settings.getOrDefault("nodes", ""), number);
    if (name.isEmpty() || !(settings.containsKey("nodes") || settings.containsKey("switches"))) {
      throw problem(number, "a switch needs a name, and Nodes= or Switches=");
    }
    Switch earlier = switches.put(name, new Switch(number, hosts, children));
    if (earlier != null) {
      throw problem(
          number, "switch " + name + " is on line " + earlier.line + " already; join the two");
    }
  }

  private Set<String> names(String list, int number) {
    List<String> names;
    try {
      names = HostList.expand(list.equals("(null)") ? "" : list);
    } catch (IllegalArgumentException e) {
      throw problem(number, String.valueOf(e.getMessage()));
    }
    links += names.size();
    if (links > MAX_LINKS) {
      throw problem(number, "the file has more than " + MAX_LINKS + " links; give a part of it");
    }
    return new LinkedHashSet<>(names);
  }

  /** A host under several switches has a port to each. */
  private void plug(String host, String leaf) {
    String key = switches.containsKey(host) ? "host " + host : host;
    if (!lastPort.containsKey(key)) {
      sink.add(new NodeRow(key, NodeRow.ADAPTER, host, host, null, null));
    }
    connect(key, leaf);
  }

  private void connectChildren(String name, Switch parent) {
    List<String> unknown =
        parent.children.stream().filter(c -> c.equals(name) || !switches.containsKey(c)).toList();
    if (!unknown.isEmpty()) {
      sink.warn(
          "%s line %d: skipped %d of the switches below %s, for no other line defines %s"
              .formatted(
                  file.name(), parent.line, unknown.size(), name, HostList.compress(unknown)));
    }
    parent.children.stream()
        .filter(c -> !c.equals(name) && switches.containsKey(c))
        .forEach(child -> connect(child, name));
  }

  private void connect(String node, String peer) {
    int port = lastPort.merge(node, 1, Integer::sum);
    sink.add(
        new LinkRow(node, port, peer, lastPort.merge(peer, 1, Integer::sum), null, null, null));
  }

  private static Map<String, String> settings(String line) {
    Map<String, String> settings = new HashMap<>();
    Matcher key = KEY.matcher(line);
    boolean found = key.find();
    while (found) {
      String name = key.group(1).toLowerCase(Locale.ROOT);
      int start = key.end();
      found = key.find();
      settings.put(
          name,
          line.substring(start, found ? key.start() : line.length()).replace("\"", "").strip());
    }
    return settings;
  }

  private WeftException problem(int line, String cause) {
    return new WeftException(file.name() + " line " + line + ": " + cause);
  }
}
