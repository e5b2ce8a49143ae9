package weft.topology;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.fabric.Channel;
import weft.fabric.Fabric;

/** The two nodes between which a link is slow, narrow or missing. */
public record Fault(String kind, int node, int peer, String place) {
  private static final Pattern MISSING = Pattern.compile("(.*) has \\d+ of \\d+ to (.*)");

  /** Finds the places that findings name. Those about routes have none. */
  public static List<Fault> of(Fabric fabric, List<Finding> findings) {
    Map<String, Integer> nodes = new HashMap<>();
    fabric.nodes().forEach(node -> nodes.put(node.name(), node.id()));
    Map<String, Channel> links = new HashMap<>();
    fabric.channels().forEach(link -> links.put(fabric.describe(link.id()), link));
    List<Fault> faults = new ArrayList<>();
    for (Finding finding : findings.stream().filter(Fault::isAboutLinks).toList()) {
      String kind = finding.kind().label();
      for (String place : finding.places()) {
        Channel link = links.get(place);
        Matcher ends = MISSING.matcher(place);
        if (link != null) {
          faults.add(new Fault(kind, link.node(), link.peer(), place));
        } else if (ends.matches()) {
          Integer node = nodes.get(ends.group(1));
          Integer peer = nodes.get(ends.group(2));
          if (node != null && peer != null) {
            faults.add(new Fault(kind, node, peer, place));
          }
        }
      }
    }
    return List.copyOf(faults);
  }

  public static boolean isAboutLinks(Finding finding) {
    return switch (finding.kind()) {
      case MISSING, NARROW, SLOW -> true;
      case UNREACHABLE, UNBALANCED -> false;
    };
  }
}
