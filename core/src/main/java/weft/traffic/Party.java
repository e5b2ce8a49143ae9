package weft.traffic;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import weft.hosts.HostNames;

/**
 * A sender or receiver: a world rank, or else a host or an address. Both are null if nothing is
 * known of it.
 */
public record Party(@Nullable Integer rank, @Nullable String name) {
  static final Comparator<Party> ORDER =
      Comparator.comparing(Party::rank, Comparator.nullsLast(Comparator.<Integer>naturalOrder()))
          .thenComparing(Party::name, Comparator.nullsLast(HostNames.ORDER));

  /** The rank or the name; a question mark if there is neither. */
  public String label() {
    if (rank != null) {
      return rank.toString();
    }
    return name == null ? "?" : name;
  }
}
