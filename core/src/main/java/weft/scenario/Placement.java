package weft.scenario;

import java.util.List;
import java.util.Locale;

/** Which hosts a job, or the servers, get. */
public sealed interface Placement {
  /** Each is {@code HOST} or {@code HOST:ADAPTER}. */
  record Hosts(List<String> names) implements Placement {}

  /** Rules, in the order in which they take hosts. */
  enum Rule implements Placement {
    /** Whole leaves: random ones for a job, and the last ones for servers. */
    OWN_LEAVES,
    /** The first free hosts. */
    CONTIGUOUS,
    /** The first free host of each leaf in turn. */
    SAME_PORT,
    /** A host of each leaf in turn, each on the next port. */
    SPREAD,
    RANDOM;

    /** As a scenario file spells it. */
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
