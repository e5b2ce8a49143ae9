package weft.replay;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.diagnose.time.Job;
import weft.diagnose.time.MpiFamily;
import weft.fabric.Fabric;
import weft.run.Dataset;
import weft.table.Table;
import weft.table.TimeRange;
import weft.topology.OpenFabric;
import weft.units.Human;

/**
 * The job to replay.
 *
 * @param body from MPI_Init to MPI_Finalize. What lies outside keeps its time
 * @param traced the part of that in which every MPI call has a row
 */
record Subject(Dataset data, Job job, TimeRange body, TimeRange traced) {
  private static final String WEIGHTS =
      """
      SELECT endpoint, sum(duration_ns + 1) FROM calls
      WHERE api = 'mpi' AND NOT %s GROUP BY 1
      """;

  private static final String BOUNDS =
      """
      SELECT min(start_ns + duration_ns) FILTER (name <> 'MPI_Finalize'),
             max(start_ns) FILTER (name = 'MPI_Finalize'),
             count(DISTINCT endpoint) FILTER (name = 'MPI_Finalize')
      FROM calls WHERE %s AND %s
      """;

  private static final String FIRST_UNTRACED =
      "SELECT start_ns FROM profile WHERE api = 'mpi' AND NOT traced AND calls > 0"
          + " AND start_ns IS NOT NULL AND %s ORDER BY 1 LIMIT 1";

  private static final String RECORD_AGAIN = "record it with 'weft record', ";

  private record Weight(int endpoint, double timeNs) {}

  private record Bounds(@Nullable Long initNs, @Nullable Long finalizeNs, int finalized) {}

  /**
   * The job of that name, or else the one that spends most time in MPI.
   *
   * @throws WeftException if the run has no trace of it
   */
  static Subject of(Dataset data, @Nullable String name, Consumer<String> remarks) {
    Job job = choose(data, name, remarks);
    Bounds bounds =
        data.list(
                Bounds.class,
                BOUNDS.formatted(MpiFamily.INIT_OR_FINALIZE.sql(), job.owns("endpoint")))
            .get(0);
    long startNs = Objects.requireNonNullElse(bounds.initNs, job.range().startNs());
    long endNs =
        bounds.finalizeNs != null && bounds.finalized == job.ranks().size()
            ? bounds.finalizeNs
            : job.range().endNs();
    long tracedNs =
        data.list(Long.class, FIRST_UNTRACED.formatted(job.owns("endpoint"))).stream()
            .reduce(endNs, Math::min);
    if (tracedNs <= startNs) {
      throw new WeftException(
          "%s cannot be replayed: some of its ranks have totals and no trace; %swithout --ranks, and with a --max-size that holds its first seconds"
              .formatted(job.run(), RECORD_AGAIN));
    }
    if (tracedNs < endNs) {
      remarks.accept(
          "only the first %s are traced on every rank, and stand for the rest"
              .formatted(Human.seconds((tracedNs - startNs) / 1e9)));
    }
    return new Subject(data, job, new TimeRange(startNs, endNs), new TimeRange(startNs, tracedNs));
  }

  /** Whether its hosts' counters show TCP, and no adapter for RDMA. */
  boolean usesSockets() {
    String sql = "SELECT DISTINCT device FROM counters WHERE run = ?";
    List<String> devices = data.list(String.class, sql, job.run());
    return devices.contains("tcp")
        && devices.stream().noneMatch(device -> device.matches("cxi.*|(?!pid:).*:\\d+"))
        && Spread.recorded(job.ranks()).hosts() > 1;
  }

  boolean isSlingshot() {
    String sql = "SELECT device FROM counters WHERE run = ? AND device LIKE 'cxi%' LIMIT 1";
    return !data.list(String.class, sql, job.run()).isEmpty();
  }

  boolean isSynthetic() {
    return data.members().stream()
        .filter(member -> member.name().equals(job.run()))
        .anyMatch(member -> member.manifest().simulated());
  }

  /** The fabric that it ran on, if the inputs hold that. */
  Optional<Fabric> fabric() {
    return OpenFabric.around(data, job.run()).map(OpenFabric::fabric);
  }

  /** The ranks' indexes, by endpoint. */
  Map<Integer, Integer> indexes() {
    Map<Integer, Integer> indexes = new HashMap<>();
    job.ranks().forEach(rank -> indexes.put(rank.endpoint(), indexes.size()));
    return indexes;
  }

  String label() {
    return label(job);
  }

  private static String label(Job job) {
    return Objects.requireNonNullElse(job.name(), job.run());
  }

  private static Job choose(Dataset data, @Nullable String name, Consumer<String> remarks) {
    Map<Integer, Double> weights =
        data.list(Weight.class, WEIGHTS.formatted(MpiFamily.INIT_OR_FINALIZE.sql())).stream()
            .collect(Collectors.toMap(Weight::endpoint, Weight::timeNs));
    List<Job> jobs = Job.all(data).stream().filter(job -> weight(job, weights) > 0).toList();
    if (jobs.isEmpty()) {
      throw new WeftException(data.members().get(0).name() + " cannot be replayed: " + lack(data));
    }
    String names = jobs.stream().limit(10).map(Subject::label).collect(Collectors.joining(", "));
    List<Job> named = jobs.stream().filter(job -> name == null || name.equals(label(job))).toList();
    Job job =
        named.stream()
            .max(Comparator.comparingDouble(each -> weight(each, weights)))
            .orElseThrow(
                () ->
                    new WeftException(
                        "no job '%s' has traced MPI calls; choose from %s".formatted(name, names)));
    if (named.size() > 1) {
      remarks.accept(
          "of %d jobs (%s), this is %s of %s, which spends most time in MPI; --job names another"
              .formatted(named.size(), names, label(job), job.run()));
    }
    return job;
  }

  private static double weight(Job job, Map<Integer, Double> weights) {
    return job.ranks().stream().mapToDouble(r -> weights.getOrDefault(r.endpoint(), 0.0)).sum();
  }

  private static String lack(Dataset data) {
    if (data.count(Table.FLOWS) > 0) {
      return "a capture shows packets, but not what waited for them; record the job with 'weft record'";
    }
    String totals = "SELECT name FROM profile WHERE api = 'mpi' AND NOT traced LIMIT 1";
    return data.list(String.class, totals).isEmpty()
        ? "it holds no MPI communication; give a run of 'weft record', or an OTF2 trace"
        : "a profile has totals, but not the order of calls; " + RECORD_AGAIN + "in --mode trace";
  }
}
