package weft.tally;

/** The calls that lie in no other, one by one where they were traced and as totals where not. */
public final class OutermostCalls {
  /**
   * A subquery for those of every process, each with an interval and its amounts. A call has no
   * parent if the enclosing one was not traced; then the profile tells that it is nested.
   */
  public static final String SQL =
      """
      (SELECT run, source_id, endpoint, api, name, site, start_ns, start_ns + duration_ns AS end_ns,
        duration_ns AS time_ns, count AS calls, bytes, file,
        duration_ns // count AS min_ns, duration_ns // count AS max_ns
      FROM calls ANTI JOIN (
        SELECT run, source_id, api, name, file FROM profile WHERE traced
        GROUP BY ALL HAVING bool_and(nested)) n
        ON calls.run = n.run AND calls.source_id = n.source_id AND calls.api = n.api
          AND calls.name = n.name AND calls.file IS NOT DISTINCT FROM n.file
      WHERE api <> 'region' AND parent IS NULL
      UNION ALL
      SELECT run, source_id, c.endpoint, api, name, site, start_ns, start_ns + duration_ns,
        duration_ns, count, bytes, file, duration_ns // count, duration_ns // count
      FROM calls c SEMI JOIN (SELECT endpoint, seq FROM calls WHERE api = 'region') r
        ON c.endpoint = r.endpoint AND c.parent = r.seq
      WHERE api <> 'region'
      UNION ALL
      SELECT run, source_id, endpoint, api, name, site, start_ns, end_ns, time_ns, calls, bytes, file,
        min_ns, max_ns
      FROM profile WHERE api <> 'region' AND NOT nested AND NOT traced)
      """;

  private OutermostCalls() {}
}
