package weft.exposure;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a group of jobs relates to the events. Ratios are null where the input cannot give them.
 *
 * @param share of all node hours
 * @param jobsMet those that met at least one event
 * @param events summed over its jobs, so an event that two of them met counts twice
 * @param meets the hits that it met, over those that its node hours explain
 * @param goesWith the hits anywhere in the machine that go with one of its node hours, over those
 *     of an average one, with the other suspects allowed for
 * @param meetsMore {@code meets} is higher than chance would make that of any group
 * @param suspect the same for {@code goesWith}
 * @param beside the suspect whose company explains why the events seem to go with this group
 * @param inseparable this group could as well be the suspect that it runs {@code beside}
 */
public record Standing(
    String name,
    int jobs,
    double nodeHours,
    double share,
    int jobsMet,
    long events,
    @Nullable Ratio meets,
    @Nullable Ratio goesWith,
    boolean meetsMore,
    boolean suspect,
    @Nullable String beside,
    boolean inseparable) {

  /** In a few words; null if nothing stands out. */
  public @Nullable String verdict() {
    List<String> words = new ArrayList<>();
    if (suspect) {
      words.add("goes with it");
    }
    if (meetsMore) {
      words.add("meets more");
    }
    if (beside != null) {
      words.add((inseparable ? "cannot be told from " : "runs beside ") + beside);
    }
    return words.isEmpty() ? null : String.join("; ", words);
  }
}
