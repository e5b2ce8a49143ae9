package weft.diagnose.time;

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

  static CallType of(String api, Place place) {
    String name = place.name();
    Part part = api.equals("mpi") ? Part.TRANSFER : Part.IO;
    Meets meets = MpiFamily.COLLECTIVE.includes(name) ? Meets.MEMBERS : Meets.NOBODY;
    return new CallType(
        place,
        MpiFamily.INIT_OR_FINALIZE.includes(name) ? Part.STARTUP : part,
        MpiFamily.FROM_ROOT.includes(name) ? Meets.ROOT : meets,
        MpiFamily.POLL.includes(name),
        MpiFamily.PROBE.includes(name));
  }

  /** It is {@code MPI_Init}, or its like. */
  boolean starts() {
    return part == Part.STARTUP && MpiFamily.INIT.includes(place.name());
  }
}
