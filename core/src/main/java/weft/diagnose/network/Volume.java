package weft.diagnose.network;

import weft.diagnose.rule.Subject;

/** What all ranks gave to or took from MPI calls, which profile mode knows too. */
record Volume(double calls, double bytes) {
  /** Runs of one job on one input differ by less. */
  private static final double TOLERANCE = 0.1;

  static Volume of(Subject subject) {
    String sql =
        """
        SELECT coalesce(sum(calls), 0)::DOUBLE, coalesce(sum(bytes), 0)::DOUBLE
        FROM profile WHERE api = 'mpi' AND NOT nested AND bytes > 0 AND %s
        """;
    return subject.shared(
        Volume.class,
        one -> one.data().list(Volume.class, sql.formatted(one.job().owns("endpoint"))).get(0));
  }

  boolean isLike(Volume other) {
    return Math.abs(calls - other.calls) <= TOLERANCE * calls
        && Math.abs(bytes - other.bytes) <= TOLERANCE * bytes;
  }
}
