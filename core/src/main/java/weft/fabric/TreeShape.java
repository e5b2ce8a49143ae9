package weft.fabric;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The dimensions of a generated fat-tree.
 *
 * @param pods with two levels, each leaf is a pod
 * @param down hosts on a leaf
 * @param up uplinks of a leaf
 */
record TreeShape(int radix, int levels, int pods, int down, int up, long bitsPerSecond) {
  private static final int MAX_RADIX = 254;
  private static final int MAX_HOSTS = 70_000;
  private static final List<String> KEYS = List.of("radix", "pods", "levels", "taper", "rate");
  private static final Pattern RATE =
      Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) ?([MGTmgt]?)(?:(b|bit|B)(?:/s|ps)?)?");

  /**
   * Reads {@code radix=16,pods=16}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  static TreeShape parse(String settings) {
    Map<String, String> values = values(settings);
    require(values.containsKey("radix"), "it needs a radix, as in fat-tree:radix=16,pods=16");
    int radix = whole(values, "radix", 0, 2, MAX_RADIX);
    int levels = whole(values, "levels", 3, 1, 3);
    require(levels == 1 || radix % 2 == 0, "radix must be even");
    int most = levels == 1 ? 1 : radix;
    int pods = whole(values, "pods", most, 1, most);
    double taper = taper(values.getOrDefault("taper", "1"));
    int up = levels == 1 ? 0 : (int) (radix / (1 + taper) + 1e-9);
    require(levels == 1 || up > 0, "that taper leaves a leaf no uplink; lower it");
    int down = levels == 1 ? radix : (int) Math.round(up * taper);
    long rate =
        values.containsKey("rate") ? rate(values.get("rate")) : Fabric.DEFAULT_BITS_PER_SECOND;
    TreeShape shape = new TreeShape(radix, levels, pods, down, up, rate);
    require(
        shape.hosts() <= MAX_HOSTS,
        "that is " + shape.hosts() + " hosts, and the limit is " + MAX_HOSTS + "; use fewer pods");
    return shape;
  }

  int leavesPerPod() {
    return levels == 3 ? radix / 2 : 1;
  }

  int leaves() {
    return pods * leavesPerPod();
  }

  int hosts() {
    return leaves() * down;
  }

  /** The links from a top switch into each pod: with few pods, fewer switches do. */
  int bundle() {
    int links = radix / pods;
    while (up % links != 0) {
      links--;
    }
    return links;
  }

  private static Map<String, String> values(String settings) {
    Map<String, String> values = new HashMap<>();
    for (String setting : settings.split(",", -1)) {
      if (setting.isBlank()) {
        continue;
      }
      String[] parts = setting.split("=", 2);
      String key = parts[0].strip().toLowerCase(Locale.ROOT);
      require(
          parts.length == 2 && KEYS.contains(key),
          "'" + setting.strip() + "' is not one of " + String.join("=, ", KEYS) + "=");
      require(values.put(key, parts[1].strip()) == null, key + " is given twice");
    }
    return values;
  }

  private static int whole(Map<String, String> values, String key, int usual, int least, int most) {
    String text = values.getOrDefault(key, String.valueOf(usual));
    int value = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    require(
        value >= least && value <= most,
        key + " must be a whole number from " + least + " to " + most);
    return value;
  }

  private static double taper(String text) {
    String ratio = text.replaceFirst(":1$", "");
    double taper = ratio.matches("\\d+(\\.\\d+)?") ? Double.parseDouble(ratio) : 0;
    require(taper >= 1, "taper is the hosts for each uplink of a leaf, and must be 1 or more");
    return taper;
  }

  /** A bare number is Gb/s, as links are sold. */
  private static long rate(String text) {
    Matcher match = RATE.matcher(text);
    require(match.matches(), "'" + text + "' is not a rate such as 100Gb/s or 12.5GB/s");
    double scale =
        switch (match.group(2).toUpperCase(Locale.ROOT)) {
          case "M" -> 1e6;
          case "G" -> 1e9;
          case "T" -> 1e12;
          default -> match.group(3) == null ? 1e9 : 1;
        };
    double bits = Double.parseDouble(match.group(1)) * scale * ("B".equals(match.group(3)) ? 8 : 1);
    require(bits >= 1e6 && bits <= 1e14, "rate must lie between 1Mb/s and 100Tb/s");
    return Math.round(bits);
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }
}
