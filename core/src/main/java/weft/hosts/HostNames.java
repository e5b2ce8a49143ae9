package weft.hosts;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The order in which people expect hosts and addresses. */
public final class HostNames {
  /** Numbers within a name count by value: {@code node2} comes before {@code node10}. */
  public static final Comparator<String> ORDER =
      Comparator.comparing(HostNames::sortKey).thenComparing(Comparator.naturalOrder());

  private static final Pattern NUMBER = Pattern.compile("0*(\\d+)");

  private HostNames() {}

  /** A stable sort in {@link #ORDER} for long lists: it works out each name's key only once. */
  public static <T> List<T> sortedBy(Collection<T> items, Function<T, String> name) {
    record Keyed<T>(String key, String name, T item) {}
    return items.stream()
        .map(item -> new Keyed<>(sortKey(name.apply(item)), name.apply(item), item))
        .sorted(Comparator.<Keyed<T>, String>comparing(Keyed::key).thenComparing(Keyed::name))
        .map(Keyed::item)
        .toList();
  }

  /** Puts each number's length before it, so that longer numbers sort later. */
  private static String sortKey(String name) {
    return NUMBER
        .matcher(name)
        .replaceAll(number -> "0" + (char) ('a' + number.group(1).length()) + number.group(1));
  }
}
