package weft.diagnose.time;

import java.util.regex.Pattern;

/** MPI's functions, by how they wait. Java and DuckDB both read the expressions. */
public enum MpiFamily {
  INIT("Init(_thread)?"),
  /** What a job spends in these says nothing about its communication. */
  INIT_OR_FINALIZE("Init(_thread)?|Finalize"),
  /** Returns at once if nothing has arrived. */
  POLL("Test(all|any|some)?|Im?probe|Request_get_status|Win_test"),
  /** Waits or looks for a message that a later call receives. */
  PROBE("I?m?probe"),
  /** All members of a communicator, window or file make it in the same order. */
  COLLECTIVE(
      "I?(Barrier|Bcast|Scatterv?|(All)?(reduce|gatherv?)|Alltoall[vw]?|Reduce_scatter(_block)?"
          + "|(Ex)?scan|Neighbor_all(gatherv?|toall[vw]?))"
          + "|Comm_(dup|split|create).*|(Cart|Graph|Dist_graph|Intercomm)_(create.*|sub|merge)"
          + "|Win_(fence|free|create.*|allocate.*)"
          + "|File_(open|close|sync|set_view|set_size|(read|write).*_(all|ordered))|Finalize"),
  /** A collective in which all need the root's data. */
  FROM_ROOT("I?(Bcast|Scatterv?)");

  private final Pattern names;

  MpiFamily(String names) {
    this.names = Pattern.compile("(?i)MPI_(" + names + ")");
  }

  public boolean includes(String callName) {
    return names.matcher(callName).matches();
  }

  /** {@link #includes} as an SQL condition on the column {@code name}. */
  public String sql() {
    return "regexp_full_match(name, '" + names.pattern() + "')";
  }
}
