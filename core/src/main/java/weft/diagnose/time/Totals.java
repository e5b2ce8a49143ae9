package weft.diagnose.time;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.tally.TimeBreakdown;

/**
 * Splits time by the totals of calls. The rank with the least time in MPI is taken never to have
 * waited, and what others spent there beyond that is waiting. This is a lower bound: ranks that
 * take turns at being late hide each other.
 */
final class Totals {
  private record Sum(int endpoint, String name, @Nullable String site, double ns) {
    CallType type() {
      return CallType.of("mpi", new Place(name, site));
    }
  }

  /** One rank's time in MPI, by what a wait there would be for. */
  private static final class InMpi {
    double initNs;
    double finalizeNs;
    double receiveNs;
    double sendNs;
    double collectiveNs;

    double ns() {
      return receiveNs + sendNs + collectiveNs;
    }
  }

  private final Job job;
  private final Map<Integer, InMpi> inMpi = new HashMap<>();
  private final Map<Integer, Double> ioNs;
  private final Map<Place, Double> placesNs = new HashMap<>();

  private Totals(Job job, Map<Integer, Double> ioNs) {
    this.job = job;
    this.ioNs = ioNs;
  }

  static Totals read(Dataset data, Job job) {
    Totals totals =
        new Totals(
            job,
            TimeBreakdown.where(data, job.owns("id")).stream()
                .collect(
                    Collectors.toMap(
                        TimeBreakdown::endpoint,
                        one -> (double) (one.mpiioNs() + one.fileIoNs()))));
    String sql =
        """
        SELECT endpoint, name, site, sum(time_ns)::DOUBLE FROM profile
        WHERE NOT nested AND api = 'mpi' AND time_ns > 0 AND %s GROUP BY ALL ORDER BY ALL
        """;
    Map<Place, CallType> types = new HashMap<>();
    data.forEach(
        Sum.class,
        sum ->
            totals.add(sum, types.computeIfAbsent(new Place(sum.name, sum.site), p -> sum.type())),
        sql.formatted(job.owns("endpoint")));
    return totals;
  }

  TimeSplit split() {
    double leastFinalizeNs = least(one -> one.finalizeNs);
    inMpi.values().forEach(one -> one.collectiveNs += one.finalizeNs - leastFinalizeNs);
    double leastNs = least(InMpi::ns);
    List<RankTime> times =
        job.ranks().stream().map(rank -> time(rank, leastNs, leastFinalizeNs)).toList();
    double waitNs = times.stream().mapToDouble(RankTime::waitNs).sum();
    List<Excess> compute = excesses(times, Activity.COMPUTE);
    List<Excess> io = excesses(times, Activity.IO);
    double mostComputeNs = compute.stream().mapToDouble(Excess::ns).max().orElse(0);
    double mostIoNs = io.stream().mapToDouble(Excess::ns).max().orElse(0);
    // No more waiting is explained than the busiest rank's lead.
    double scale = Math.min(times.size(), waitNs / Math.max(1, mostComputeNs + mostIoNs));
    List<Delay> delays = new ArrayList<>();
    share(compute, Activity.COMPUTE, scale * mostComputeNs, delays);
    share(io, Activity.IO, scale * mostIoNs, delays);
    delays.sort(Comparator.comparingDouble(Delay::causedNs).reversed());
    double imbalanceNs = scale * mostComputeNs / Math.max(1, times.size());
    return new TimeSplit(
        false, times, List.copyOf(delays), List.of(), List.of(), imbalanceNs, compute);
  }

  private void add(Sum sum, CallType type) {
    InMpi one = inMpi.computeIfAbsent(sum.endpoint, first -> new InMpi());
    if (type.starts()) {
      one.initNs += sum.ns;
      return;
    }
    placesNs.merge(type.place(), sum.ns, Double::sum);
    if (type.part() == Part.STARTUP) {
      one.finalizeNs += sum.ns;
    } else if (type.meets() != CallType.Meets.NOBODY) {
      one.collectiveNs += sum.ns;
    } else if (sum.name.matches("MPI_[BRS]?[Ss]end")) {
      one.sendNs += sum.ns;
    } else {
      one.receiveNs += sum.ns;
    }
  }

  private double least(ToDoubleFunction<InMpi> part) {
    return inMpi.values().stream().mapToDouble(part).min().orElse(0);
  }

  private RankTime time(Rank rank, double leastNs, double leastFinalizeNs) {
    InMpi one = inMpi.getOrDefault(rank.endpoint(), new InMpi());
    double io = ioNs.getOrDefault(rank.endpoint(), 0.0);
    double startupNs = one.initNs + Math.min(one.finalizeNs, leastFinalizeNs);
    double waiting = one.ns() > leastNs ? 1 - leastNs / one.ns() : 0;
    return new RankTime(
        rank,
        Math.max(0, rank.durationNs() - one.ns() - io - startupNs),
        waiting * one.receiveNs,
        waiting * one.sendNs,
        waiting * one.collectiveNs,
        (1 - waiting) * one.ns(),
        io,
        startupNs);
  }

  private static List<Excess> excesses(List<RankTime> times, Activity activity) {
    double meanNs = times.stream().mapToDouble(time -> time.ns(activity)).average().orElse(0);
    return times.stream()
        .map(time -> new Excess(time.rank(), Math.max(0, time.ns(activity) - meanNs)))
        .toList();
  }

  /** Totals do not say where a rank was late, so the place is that of the most time in MPI. */
  private void share(List<Excess> excesses, Activity activity, double costNs, List<Delay> delays) {
    if (costNs <= 0) {
      return;
    }
    double sumNs = excesses.stream().mapToDouble(Excess::ns).sum();
    Place place = Collections.max(placesNs.entrySet(), Map.Entry.comparingByValue()).getKey();
    for (Excess one : excesses) {
      if (one.ns() > 0) {
        delays.add(new Delay(one.rank(), activity, place, costNs * one.ns() / sumNs, job.range()));
      }
    }
  }
}
