package weft.hosts;

import java.util.Comparator;
import java.util.regex.Pattern;

/** The order in which people expect hosts and addresses. */
public final class HostNames {
  /** Numbers within a name count by value: {@code node2} comes before {@code node10}. */
  public static final Comparator<String> ORDER =
      Comparator.comparing(HostNames::sortKey).thenComparing(Comparator.naturalOrder());

  private static final Pattern NUMBER = Pattern.compile("0*(\\d+)");

  private HostNames() {}

  /** Puts each number's length before it, so that longer numbers sort later. */
  private static String sortKey(String name) {
    return NUMBER
        .matcher(name)
        .replaceAll(number -> "0" + (char) ('a' + number.group(1).length()) + number.group(1));
  }
}
