package weft.traffic;

import weft.run.Dataset;

/** The sizes of the messages that {@link Traffic} counts, and the gaps between them. */
public final class MessageDistributions {
  /**
   * A row is one or more sends of a message to each of {@code peers}. A total's sends have no times
   * of their own, and only the wire's totals are sure to be of one size.
   */
  private static final String SENDS =
      """
      WITH members AS (
        SELECT id, side, position, endpoint,
          count(*) OVER (PARTITION BY id) AS everyone,
          count(*) OVER (PARTITION BY id, side) AS own_side,
          row_number() OVER (PARTITION BY id, side ORDER BY position DESC) - 1 AS higher
        FROM communicators WHERE id IN (SELECT comm FROM %2$s) AND %5$s),
      sends AS (
        SELECT src, time_ns, send_ns, count, bytes, 1 AS peers,
          origin = 'logical' AND send_call IS NULL AND recv_done_call IS NULL AS total
        FROM %1$s WHERE %3$s AND %4$s
        UNION ALL
        SELECT given.endpoint, time_ns, time_ns, count, bytes,
          CASE WHEN pattern = 'to-higher' THEN member.higher
            WHEN pattern = 'to-root' THEN (target.id IS NOT NULL
              AND (member.side IS NOT NULL OR root <> member.position))::INTEGER
            WHEN member.side IS NULL THEN member.everyone - 1
            ELSE member.everyone - member.own_side END,
          call IS NULL
        FROM %2$s given
        JOIN members member ON member.id = comm AND member.endpoint = given.endpoint
        LEFT JOIN members target ON target.id = comm AND target.position = root
          AND coalesce(target.side, -1) = coalesce(1 - member.side, -1)
        WHERE %3$s)
      FROM sends WHERE peers > 0 AND count > 0
      """;

  private static final String SIZES =
      "SELECT time_ns, %s AS value, count * peers AS count, bytes * peers AS bytes FROM (%s)";
  private static final String SIZE = "((bytes + count // 2) // count)";

  /** A logarithm in floating point would misplace sizes just below a large power of two. */
  private static final String SIZE_CLASS =
      "CASE WHEN %1$s <= 0 THEN 0 ELSE 1::BIGINT << (length(bin(%1$s)) - 1) END".formatted(SIZE);

  /** A send to several peers is as many messages at one moment: one gap, and the rest are 0. */
  private static final String GAPS =
      """
      SELECT time_ns, unnest([
          CASE WHEN gap >= 5 * decade THEN 5 * decade WHEN gap >= 2 * decade THEN 2 * decade
            WHEN gap > 0 THEN decade ELSE gap END, 0]) AS value,
        unnest([1, peers - 1]) AS count, unnest([bytes, bytes * (peers - 1)]) AS bytes
      FROM (
        SELECT *, pow(10, length(gap::VARCHAR) - 1)::BIGINT AS decade FROM (
          SELECT time_ns, peers, bytes, timed,
            lag(CASE WHEN timed THEN send_ns END) OVER (PARTITION BY src ORDER BY send_ns, bytes)
              AS previous_ns,
            send_ns - previous_ns AS gap
          FROM (SELECT *, count = 1 AND NOT total AS timed FROM (%s) WHERE send_ns IS NOT NULL))
        WHERE timed)
      """;

  private static final String DOUBTS =
      """
      SELECT coalesce(sum(count * peers) FILTER (count > 1 AND (total OR bytes %% count <> 0)), 0),
        coalesce(sum(count * peers) FILTER (count > 1 OR total OR send_ns IS NULL), 0)
      FROM (%s)
      """;

  /**
   * How many messages were stored as totals, or without their send.
   *
   * @param meanSized these count with the mean size of their total
   * @param untimed these have no gap, nor has the message after them
   */
  public record Doubts(long meanSized, long untimed) {}

  private final Dataset data;
  private final Selection selection;
  private final String sends;

  public MessageDistributions(Dataset data, Selection selection) {
    this.data = data;
    this.selection = selection;
    sends =
        SENDS.formatted(
            selection.messages(),
            selection.collectives(),
            selection.inRange(),
            selection.inJob("src") + " AND " + selection.inJob("dst"),
            selection.inJob("endpoint"));
  }

  /** By size in bytes. */
  public Distribution<Long> sizes() {
    return new Distribution<>(data, selection, Long.class, SIZES.formatted(SIZE, sends));
  }

  /** By size rounded down to a power of two; 0 for empty messages. */
  public Distribution<Long> sizeClasses() {
    return new Distribution<>(data, selection, Long.class, SIZES.formatted(SIZE_CLASS, sends));
  }

  /**
   * By the nanoseconds since the sender's previous message, rounded down to 1, 2 or 5 times a power
   * of ten.
   */
  public Distribution<Long> gapsNs() {
    return new Distribution<>(data, selection, Long.class, GAPS.formatted(sends));
  }

  public Doubts doubts() {
    return data.list(Doubts.class, DOUBTS.formatted(sends), selection.parameters()).get(0);
  }
}
