package weft.exposure;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Cray's and HPE's names say of the hardware that hosts share. */
final class Enclosures {
  /** Cabinet, chassis, blade, then a node, a Gemini or an Aries router, and a link of it. */
  private static final Pattern CRAY =
      Pattern.compile("(((c\\d+-\\d+)(?:c\\d+)?)(?:s\\d+)?)(?:([nga])(\\d{1,4})(?:l\\d+)?)?");

  /** Cabinet, chassis, then a blade with its card and node, or a switch with its jack and port. */
  private static final Pattern HPE =
      Pattern.compile(
          "((((x\\d+)(?:c\\d+)?)(?:s\\d+)?)(?:b\\d+)?)(?:(n\\d+)(?:h\\d+)?|r\\d+(?:[abejp]\\d+)*)?");

  private static final int NODES_PER_GEMINI = 2;

  private Enclosures() {}

  /** A host's name as logs and accounting agree on it: in lower case, without its domain. */
  static String shortName(String host) {
    int dot = host.indexOf('.');
    boolean hasDomain = dot > 0 && !Character.isDigit(host.charAt(host.length() - 1));
    return (hasDomain ? host.substring(0, dot) : host).toLowerCase(Locale.ROOT);
  }

  /** All that holds or serves a host, the cabinet first. Empty for a name of another kind. */
  static List<String> around(String host) {
    List<String> names = new ArrayList<>();
    Matcher cray = CRAY.matcher(shortName(host));
    Matcher hpe = HPE.matcher(shortName(host));
    if (cray.matches() && "n".equals(cray.group(4))) {
      String gemini = "g" + Integer.parseInt(cray.group(5)) / NODES_PER_GEMINI;
      names.addAll(List.of(cray.group(3), cray.group(2), cray.group(1), cray.group(1) + gemini));
    } else if (hpe.matches() && hpe.group(5) != null) {
      names.addAll(List.of(hpe.group(4), hpe.group(3), hpe.group(2), hpe.group(1)));
    }
    return names;
  }

  /**
   * The host, or the part among {@link #around}, that an event at a component concerns. An Aries
   * router serves its blade, and a Slingshot switch its chassis.
   */
  static Optional<String> servedBy(String component) {
    Matcher cray = CRAY.matcher(shortName(component));
    if (cray.matches()) {
      boolean wholeBlade = cray.group(4) == null || cray.group(4).equals("a");
      return Optional.of(cray.group(1) + (wholeBlade ? "" : cray.group(4) + cray.group(5)));
    }
    Matcher hpe = HPE.matcher(shortName(component));
    return hpe.matches()
        ? Optional.of(hpe.group(1) + (hpe.group(5) == null ? "" : hpe.group(5)))
        : Optional.empty();
  }
}
