package weft.advise;

import java.util.List;
import java.util.Optional;

/**
 * What the advisor found.
 *
 * @param choices the best first, as measured on the ranking's seeds alone
 * @param remarks what was left out or assumed, and why
 */
public record Advice(
    List<Choice> choices,
    List<String> remarks,
    List<Long> searchSeeds,
    List<Long> rankingSeeds,
    int trials) {
  /** Empty if nothing helps within the limit. */
  public Optional<Choice> first() {
    return choices.stream().filter(Choice::isAdvised).findFirst();
  }
}
