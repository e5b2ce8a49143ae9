package weft.phases;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.table.TimeRange;

/**
 * A way of communicating, and each time that the program was in it.
 *
 * @param number from 1, in order of first appearance
 * @param job whose traffic it is, or "storage" or "other"; null if the input has only one such
 * @param shape such as "4x2x2" or "root 0"; may be empty
 * @param detail such as "periodic, diagonals"; may be empty
 * @param occurrences at least one, in order of time. Those of one job never overlap
 */
public record Phase(
    int number,
    @Nullable String job,
    Pattern pattern,
    String shape,
    String detail,
    List<Occurrence> occurrences) {

  /** One unbroken stretch, from its first send to its last. */
  public record Occurrence(TimeRange range, long messages, long bytes) {}

  /** From the start of the first occurrence to the end of the last. */
  public TimeRange range() {
    return new TimeRange(
        occurrences.get(0).range().startNs(), occurrences.get(repeats() - 1).range().endNs());
  }

  /** How often it occurs; 1 if it does not come back. */
  public int repeats() {
    return occurrences.size();
  }

  public long messages() {
    return occurrences.stream().mapToLong(Occurrence::messages).sum();
  }

  public long bytes() {
    return occurrences.stream().mapToLong(Occurrence::bytes).sum();
  }

  /** This phase as if it had occurred just the once. */
  public Phase only(Occurrence occurrence) {
    return new Phase(number, job, pattern, shape, detail, List.of(occurrence));
  }

  /** The pattern with its shape: "stencil 4x2x2". */
  public String label() {
    return (pattern.label() + " " + shape).strip();
  }
}
