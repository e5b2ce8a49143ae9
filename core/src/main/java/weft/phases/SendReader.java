package weft.phases;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import weft.phases.Phase.Occurrence;
import weft.run.Dataset;
import weft.table.TimeRange;

/**
 * Reads a scope's sends, about {@code maxSends} at most. Beyond that it reads some senders only,
 * and if those still have too many, their totals over short stretches of time.
 */
final class SendReader {
  private static final int MIN_SENDERS = 24;
  private static final int BUSIEST_SENDERS = 4;
  private static final int MIN_BINS = 64;
  private static final int SMALL_BYTES = 256;

  /** Naming a matrix takes memory for each of its pairs. */
  private static final int MAX_PARTIES_READ_WHOLE = 256;

  // Open MPI's tags: -16 is a barrier, and those listed move data (all-to-all, gather, scatter).
  // A role is an ordinal of Send.Role.
  private static final String SENDS =
      """
      WITH members AS (%1$s),
      movers AS (
        SELECT endpoint, seq, true AS moves FROM calls
        WHERE regexp_matches(name, '^MPI_I?([Aa]lltoall|[Gg]ather|[Ss]catter)')),
      sides AS (SELECT id, side, count(*) AS size FROM communicators GROUP BY ALL),
      direct AS (
        SELECT sender.place AS src, receiver.place AS dst, coalesce(send_ns, recv_ns) AS time_ns,
          count, 1 AS peers, bytes, coalesce(tag, 0) AS tag, kind = 'collective' AS collective,
          CASE
            WHEN src = dst OR (collective AND tag = -16) THEN 2
            WHEN bytes = 0 THEN 1
            WHEN collective AND bytes / count <= %5$s AND origin = 'wire'
              AND coalesce(tag, 0) NOT IN (-13, -14, -15, -19, -20, -25, -26) THEN 1
            ELSE 0 END AS role
        FROM messages
        JOIN members sender ON sender.id = src JOIN members receiver ON receiver.id = dst
        WHERE %2$s),
      given AS (
        SELECT sender.place AS src, time_ns, count, bytes, pattern, moves,
          CASE
            WHEN pattern = 'to-root' THEN if(target.endpoint = sender.id, 0, 1)
            WHEN pattern = 'to-higher' THEN size - 1 - me.position
            ELSE size - if(me.side IS NULL, 1, 0) END AS peers,
          target.endpoint AS target
        FROM collectives c
        JOIN members sender ON sender.id = c.endpoint
        JOIN communicators me ON me.id = comm AND me.endpoint = c.endpoint
        JOIN sides ON sides.id = comm AND sides.side IS NOT DISTINCT FROM 1 - me.side
        LEFT JOIN communicators target ON target.id = comm
          AND target.side IS NOT DISTINCT FROM sides.side
          AND target.position = CASE
            WHEN pattern = 'to-root' THEN root
            WHEN size = 2 AND me.side IS NULL THEN 1 - me.position END
        LEFT JOIN movers ON movers.endpoint = c.endpoint AND seq = call
        WHERE %3$b),
      sends AS (
        FROM (
          FROM direct UNION ALL
          SELECT src, coalesce(place, -1), time_ns, count, peers, bytes * peers, 0, true,
            if(bytes = 0 OR (bytes / count <= %5$s AND moves IS NULL), 1, 0)
          FROM given LEFT JOIN members ON members.id = target)
        WHERE count > 0 AND peers > 0 AND time_ns BETWEEN %4$s)
      """;
  private static final String SENDERS =
      "SELECT src, count(*), max(time_ns) - min(time_ns) FROM sends GROUP BY src ORDER BY 2 DESC, 1";
  private static final String KINDS =
      """
      SELECT approx_count_distinct(hash(src, dst, role, floor(log2(abs(bytes / count) + 1))))
      FROM sends WHERE %s
      """;
  private static final String EACH =
      """
      SELECT src, dst, time_ns, time_ns, count, peers, bytes, tag, collective, role
      FROM sends WHERE %s ORDER BY time_ns, src, dst, tag, bytes
      """;
  private static final String BINNED =
      """
      SELECT src, dst, min(time_ns), max(time_ns), sum(count)::BIGINT, peers, sum(bytes)::BIGINT,
        0, collective, role
      FROM sends WHERE %s
      GROUP BY src, dst, peers, collective, role, floor(log2(abs(bytes / count) + 1)), time_ns // %s
      ORDER BY 3, 1, 2, 7
      """;
  private static final String RECOUNT =
      """
      SELECT (%s)::INTEGER, min(time_ns), max(time_ns), sum(count * peers)::BIGINT, sum(bytes)::BIGINT
      FROM sends GROUP BY 1 ORDER BY 1
      """;

  private record Sender(int party, long rows, long spanNs) {}

  private record Total(int stretch, long startNs, long endNs, long messages, long bytes) {}

  private final Dataset data;
  private final Parties parties;
  private final String with;
  private final int maxSends;
  private final List<Sender> senders;
  private final List<Sender> sample;

  SendReader(Dataset data, Scope scope, Parties parties, TimeRange range, int maxSends) {
    this.data = data;
    this.maxSends = maxSends;
    this.parties = parties;
    String between = range.startNs() + " AND " + range.endNs();
    with =
        SENDS.formatted(
            scope.membersSql(), scope.conditionSql(), scope.isJob(), between, SMALL_BYTES);
    senders = data.list(Sender.class, with + SENDERS);
    sample = sample();
  }

  Sends read() {
    BitSet read = new BitSet();
    sample.forEach(sender -> read.set(sender.party()));
    String chosen =
        isSample() ? "src IN " + read.toString().replace('{', '(').replace('}', ')') : "true";
    List<Send> sends = new ArrayList<>();
    if (!sample.isEmpty()) {
      String sql = isBinned() ? BINNED.formatted(chosen, binNs(chosen)) : EACH.formatted(chosen);
      data.query(rows -> collect(rows, sends), with + sql);
    }
    return new Sends(isSample() ? parties.readingOnly(read) : parties, sends);
  }

  /** Every send, if {@link #read} would give fewer and there are at most {@code limit}. */
  Optional<Sends> readWhole(int limit) {
    long rows = rows(senders);
    if (rows <= maxSends || rows > limit || parties.size() > MAX_PARTIES_READ_WHOLE) {
      return Optional.empty();
    }
    List<Send> sends = new ArrayList<>((int) rows);
    data.query(each -> collect(each, sends), with + EACH.formatted("true"));
    return Optional.of(new Sends(parties, sends));
  }

  /** Gives stretches that were found in a sample the totals and the ends of all the traffic. */
  List<Stretch> recount(List<Stretch> stretches) {
    if (!isSample() || stretches.isEmpty()) {
      return stretches;
    }
    List<Long> starts = new ArrayList<>(List.of(Long.MIN_VALUE + 1));
    for (int i = 1; i < stretches.size(); i++) {
      long endNs = stretches.get(i - 1).occurrence().range().endNs();
      long startNs = stretches.get(i).occurrence().range().startNs();
      starts.add(Math.max(starts.get(i - 1) + 1, startNs - (startNs - endNs) / 2));
    }
    List<Stretch> recounted = new ArrayList<>();
    for (Total total :
        data.list(Total.class, with + RECOUNT.formatted(search(starts, 0, starts.size())))) {
      TimeRange range = new TimeRange(total.startNs(), total.endNs());
      Stretch found = stretches.get(total.stretch());
      recounted.add(found.with(new Occurrence(range, total.messages(), total.bytes())));
    }
    return recounted;
  }

  /** SQL for the index of the last start that is not after {@code time_ns}, by binary search. */
  private static String search(List<Long> starts, int from, int to) {
    int middle = (from + to) >>> 1;
    return middle == from
        ? String.valueOf(from)
        : "if(time_ns < %s, %s, %s)"
            .formatted(
                starts.get(middle), search(starts, from, middle), search(starts, middle, to));
  }

  /** The busiest senders, which a root is among; the first and last, which are a grid's corners. */
  private List<Sender> sample() {
    if (senders.size() <= MIN_SENDERS || rows(senders) <= maxSends) {
      return senders;
    }
    List<Sender> chosen = new ArrayList<>(senders.subList(0, BUSIEST_SENDERS));
    List<Sender> rest = new ArrayList<>();
    for (Sender sender : senders.subList(BUSIEST_SENDERS, senders.size())) {
      (sender.party() == 0 || sender.party() == parties.size() - 1 ? chosen : rest).add(sender);
    }
    Collections.shuffle(rest, new Random(0));
    long rows = rows(chosen);
    for (Sender sender : rest) {
      rows += sender.rows();
      if (rows > maxSends && chosen.size() >= MIN_SENDERS) {
        break;
      }
      chosen.add(sender);
    }
    return chosen;
  }

  private boolean isSample() {
    return sample.size() < senders.size();
  }

  private boolean isBinned() {
    return rows(sample) > maxSends;
  }

  private long binNs(String chosen) {
    long kinds = data.list(Long.class, with + KINDS.formatted(chosen)).get(0);
    long spanNs = sample.stream().mapToLong(Sender::spanNs).max().orElseThrow();
    return spanNs / Math.max(MIN_BINS, maxSends / Math.max(1, kinds)) + 1;
  }

  private static long rows(List<Sender> senders) {
    return senders.stream().mapToLong(Sender::rows).sum();
  }

  private static void collect(ResultSet rows, List<Send> sends) throws SQLException {
    Send.Role[] roles = Send.Role.values();
    while (rows.next()) {
      sends.add(
          new Send(
              rows.getInt(1),
              rows.getInt(2),
              rows.getLong(3),
              rows.getLong(4),
              rows.getLong(5),
              rows.getInt(6),
              rows.getLong(7),
              rows.getInt(8),
              rows.getBoolean(9),
              roles[rows.getInt(10)]));
    }
  }
}
