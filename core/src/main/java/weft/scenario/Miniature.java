package weft.scenario;

import java.util.List;

/**
 * A scenario whose I/O requests and I/O intervals are divided by one factor. The load stays the
 * same, and so do the slowdowns, as long as a request is far larger than the buffers on its way and
 * outlasts many MPI operations.
 *
 * @param scale a power of two; 1 if the requests are small, or the scenario names its window
 */
public record Miniature(Scenario scenario, long scale) {
  /** What one request of every client may cost, with the MPI traffic that passes meanwhile. */
  private static final double PACKETS = 2e5;

  /** Of a request. With 16, an MPI job's slowdown comes out a tenth too low. */
  private static final long LEAST_BUFFERS = 64;

  private static final double LEAST_MPI_OPERATIONS = 16;

  public static Miniature of(Scenario full) {
    Miniature small = new Miniature(full, 1);
    while (full.window() == null && small.isCostly() && small.halved().isFaithful()) {
      small = small.halved();
    }
    return small;
  }

  private Miniature halved() {
    return new Miniature(
        scenario.withJobs(
            job ->
                job.pattern().isIo()
                    ? job.withLoad(job.nodes(), job.sizeBytes() / 2, job.intervalNs() / 2)
                    : job),
        2 * scale);
  }

  private boolean isCostly() {
    double io = jobs(/* io= */ true).stream().mapToDouble(job -> Pace.packets(job, scenario)).sum();
    double mpiPerNs =
        jobs(/* io= */ false).stream().mapToDouble(job -> Pace.packetsPerNs(job, scenario)).sum();
    return io + mpiPerNs * longestNs(/* io= */ true) > PACKETS;
  }

  private boolean isFaithful() {
    long bufferBytes =
        (long) scenario.settings().bufferPackets() * scenario.settings().packetBytes();
    return jobs(/* io= */ true).stream()
            .allMatch(job -> job.sizeBytes() >= LEAST_BUFFERS * bufferBytes)
        && longestNs(/* io= */ true) >= LEAST_MPI_OPERATIONS * longestNs(/* io= */ false);
  }

  private double longestNs(boolean io) {
    return jobs(io).stream().mapToDouble(job -> Pace.operationNs(job, scenario)).max().orElse(0);
  }

  private List<Job> jobs(boolean io) {
    return scenario.jobs().stream().filter(job -> job.pattern().isIo() == io).toList();
  }
}
