package weft.diagnose.time;

import java.util.regex.Pattern;

/**
 * What the calls at one place have in common.
 *
 * @param part what their time counts as, once waits are taken out
 * @param polls returns at once if nothing has arrived
 * @param probes waits or looks for a message that a later call receives
 */
record CallType(Place place, Part part, Meets meets, boolean polls, boolean probes) {
  /** Whom a call can wait for, apart from the other ends of its messages. */
  enum Meets {
    NOBODY,
    /** Any member of its communicator. */
    MEMBERS,
    /** The root above all, whose data it needs. */
    ROOT
  }

  /** Stands for the end of a process, which ends its last stretch of compute. */
  static final CallType EXIT =
      new CallType(new Place("exit", null), Part.STARTUP, Meets.NOBODY, false, false);

  static final String STARTS = "MPI_Init(_thread)?";
  static final String FINALIZE = "MPI_Finalize";
  static final String POLLS = "MPI_(Test(all|any|some)?|Im?probe|Request_get_status|Win_test)";

  private static final Pattern FROM_ROOT = Pattern.compile("(?i)MPI_I?(Bcast|Scatterv?)");
  private static final Pattern COLLECTIVE =
      Pattern.compile(
          "(?i)MPI_(I?(Barrier|(All)?(reduce|gatherv?)|Alltoall[vw]?|Reduce_scatter(_block)?"
              + "|(Ex)?scan|Neighbor_all(gatherv?|toall[vw]?))"
              + "|Comm_(dup|dup_with_info|create|split|split_type)|Cart_(create|sub)"
              + "|(Dist_)?graph_create(_adjacent)?|Win_(fence|free|create.*|allocate.*)"
              + "|File_(open|close|set_view|(read|write).*_(all|ordered))|Finalize)");

  static CallType of(String api, Place place) {
    String name = place.name();
    Part part = api.equals("mpi") ? Part.TRANSFER : Part.IO;
    Meets meets = COLLECTIVE.matcher(name).matches() ? Meets.MEMBERS : Meets.NOBODY;
    return new CallType(
        place,
        name.matches(STARTS) || name.equals(FINALIZE) ? Part.STARTUP : part,
        FROM_ROOT.matcher(name).matches() ? Meets.ROOT : meets,
        name.matches(POLLS),
        name.matches("(?i)MPI_I?m?probe"));
  }

  /** It is {@code MPI_Init}, or its like. */
  boolean starts() {
    return part == Part.STARTUP && place.name().matches(STARTS);
  }
}
