package weft.exposure;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What jobs are grouped by. */
public enum Trait {
  APP,
  USER,
  /** Nodes, up to each power of two. */
  SIZE,
  /** Leaves or cabinets, up to each power of two. */
  PLACEMENT;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The name of a job's group; null if the input does not say. */
  @Nullable String of(Layout layout, int index) {
    Job job = layout.schedule().jobs().get(index);
    return switch (this) {
      case APP -> job.app();
      case USER -> job.user();
      case SIZE -> band(job.nodes(), "node", "nodes");
      case PLACEMENT ->
          layout.fabric().isPresent()
              ? band(layout.spread(index), "leaf", "leaves")
              : band(layout.spread(index), "cabinet", "cabinets");
    };
  }

  private static @Nullable String band(int count, String one, String many) {
    if (count <= 2) {
      return count == 0 ? null : count + " " + (count == 1 ? one : many);
    }
    long below = Integer.highestOneBit(count - 1);
    return (below + 1) + "-" + 2 * below + " " + many;
  }
}
