package weft.interference;

import java.util.List;
import weft.scenario.Job;
import weft.scenario.Pace;
import weft.scenario.Scenario;

/**
 * A scenario whose I/O requests and I/O intervals are divided by one factor. The load stays the
 * same, and so do the slowdowns, as long as a request is far larger than the buffers on its way and
 * outlasts many MPI operations.
 *
 * @param scale a power of two; 1 if the requests are small, or the scenario names its window
 */
record Miniature(Scenario scenario, long scale) {
  /** What one request of every client may cost, with the MPI traffic that passes meanwhile. */
  private static final double PACKETS = 2e5;

  /** Of a request. With 16, an MPI job's slowdown comes out a tenth too low. */
  private static final long LEAST_BUFFERS = 64;

  private static final double LEAST_MPI_OPERATIONS = 16;

  static Miniature of(Scenario full) {
    Miniature small = new Miniature(full, 1);
    while (full.window() == null && small.isCostly() && small.halved().isFaithful()) {
      small = small.halved();
    }
    return small;
  }

  /** At what stands for this I/O interval of the full scenario. */
  Scenario at(long intervalNs) {
    return Intervals.set(scenario, intervalNs / scale);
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
    double io = jobs(Factor.Side.IO).stream().mapToDouble(job -> Pace.packets(job, scenario)).sum();
    double mpiPerNs =
        jobs(Factor.Side.MPI).stream().mapToDouble(job -> Pace.packetsPerNs(job, scenario)).sum();
    return io + mpiPerNs * longestNs(Factor.Side.IO) > PACKETS;
  }

  private boolean isFaithful() {
    long bufferBytes =
        (long) scenario.settings().bufferPackets() * scenario.settings().packetBytes();
    return jobs(Factor.Side.IO).stream()
            .allMatch(job -> job.sizeBytes() >= LEAST_BUFFERS * bufferBytes)
        && longestNs(Factor.Side.IO) >= LEAST_MPI_OPERATIONS * longestNs(Factor.Side.MPI);
  }

  private double longestNs(Factor.Side side) {
    return jobs(side).stream().mapToDouble(job -> Pace.operationNs(job, scenario)).max().orElse(0);
  }

  private List<Job> jobs(Factor.Side side) {
    return scenario.jobs().stream().filter(side::has).toList();
  }
}
