package weft.traffic;

import org.jspecify.annotations.Nullable;
import weft.table.MessageKind;
import weft.table.TimeRange;

/**
 * Which traffic to count, and between whom.
 *
 * @param kind null for all kinds
 * @param range holds the time of sending, or of receiving where only that is known; traffic without
 *     a time is only in {@link TimeRange#ALL}
 * @param job keeps only the traffic within one job; null for all
 */
public record Selection(@Nullable MessageKind kind, By by, TimeRange range, @Nullable String job) {
  /** All traffic, by rank. */
  public static final Selection ALL = new Selection(null, By.RANK, TimeRange.ALL);

  /** Of all jobs. */
  public Selection(@Nullable MessageKind kind, By by, TimeRange range) {
    this(kind, by, range, null);
  }

  /** What the parties are. An endpoint that has no such thing goes by its address. */
  public enum By {
    RANK,
    HOST
  }

  /** SQL for the selected rows of {@code messages}, with their time as {@code time_ns}. */
  String messages() {
    return "(SELECT *, coalesce(send_ns, recv_ns) AS time_ns FROM messages WHERE %s)"
        .formatted(kind == null ? "true" : "kind = '" + kind.label() + "'");
  }

  /** SQL for the selected rows of {@code collectives}. */
  String collectives() {
    return "(FROM collectives WHERE %b)".formatted(includesCollectives());
  }

  /** SQL that tests {@code time_ns}. */
  String inRange() {
    return range.equals(TimeRange.ALL)
        ? "true"
        : "time_ns BETWEEN " + range.startNs() + " AND " + range.endNs();
  }

  /** SQL that tests a column of endpoint ids. The query's parameters are {@link #parameters}. */
  String inJob(String column) {
    return job == null ? "true" : column + " IN (SELECT id FROM endpoints WHERE job = $1)";
  }

  Object[] parameters() {
    return job == null ? new Object[0] : new Object[] {job};
  }

  boolean includesCollectives() {
    return kind == null || kind == MessageKind.COLLECTIVE;
  }
}
