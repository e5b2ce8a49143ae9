package weft.fabric;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import weft.WeftException;

/** Finds terminals by the names that people and job records use. */
final class Hosts {
  private final List<Terminal> terminals;
  private final Map<String, List<Terminal>> byHost = new LinkedHashMap<>();
  private final Map<String, List<String>> byShortName = new HashMap<>();
  private final List<String> names;

  Hosts(List<Terminal> terminals) {
    this.terminals = terminals;
    terminals.forEach(t -> byHost.computeIfAbsent(t.host(), host -> new ArrayList<>()).add(t));
    byHost.replaceAll((host, list) -> List.copyOf(list));
    names = List.copyOf(byHost.keySet());
    names.forEach(h -> byShortName.computeIfAbsent(shortName(h), key -> new ArrayList<>()).add(h));
  }

  List<String> names() {
    return names;
  }

  List<Terminal> terminalsOf(String host) {
    List<String> alike = byShortName.getOrDefault(shortName(host), List.of());
    return byHost.getOrDefault(alike.size() == 1 ? alike.get(0) : host, List.of());
  }

  Terminal find(String name) {
    int colon = byHost.containsKey(name) ? -1 : name.indexOf(':');
    String host = colon < 0 ? name : name.substring(0, colon);
    List<Terminal> own = terminalsOf(host);
    if (own.isEmpty()) {
      return numbered(name, host);
    }
    if (colon < 0) {
      return own.get(0);
    }
    String adapter = name.substring(colon + 1);
    for (Terminal terminal : own) {
      String withoutPort = terminal.adapter().replaceFirst(":\\d+$", "");
      if (terminal.adapter().equalsIgnoreCase(adapter) || withoutPort.equalsIgnoreCase(adapter)) {
        return terminal;
      }
    }
    throw new WeftException(
        host
            + " has no connected adapter '"
            + adapter
            + "'; choose from "
            + own.stream().map(Terminal::adapter).collect(Collectors.joining(", ")));
  }

  private Terminal numbered(String name, String host) {
    if (name.matches("\\d{1,9}") && Integer.parseInt(name) < terminals.size()) {
      return terminals.get(Integer.parseInt(name));
    }
    String known =
        names.isEmpty()
            ? "it has none"
            : "its hosts run from " + names.get(0) + " to " + names.get(names.size() - 1);
    throw new WeftException("the fabric has no host '" + host + "'; " + known);
  }

  /** An address has no domain to drop. */
  private static String shortName(String host) {
    int dot = host.indexOf('.');
    boolean hasDomain = dot > 0 && !Character.isDigit(host.charAt(host.length() - 1));
    return (hasDomain ? host.substring(0, dot) : host).toLowerCase(Locale.ROOT);
  }
}
