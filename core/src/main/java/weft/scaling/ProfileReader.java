package weft.scaling;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.run.Manifest.SourceEntry;

/** Reduces the profile of an execution over its ranks. */
final class ProfileReader {
  private static final double NS_PER_S = 1e9;

  private record Amount(double sum, double max) {
    Amount plus(Amount other) {
      return new Amount(sum + other.sum, Math.max(max, other.max));
    }
  }

  private final Selection selection;
  private final Map<SourceKey, Processes> processes;
  private final Map<SourceKey, List<CallTotals>> totals;
  private final Set<String> summed = new HashSet<>();
  private final Set<String> withoutFiles = new TreeSet<>();

  ProfileReader(
      Dataset data,
      Selection selection,
      Map<SourceKey, Processes> processes,
      List<Execution> executions) {
    this.selection = selection;
    this.processes = processes;
    totals = processes.isEmpty() ? Map.of() : CallTotals.bySource(data, selection.files());
    for (Execution execution : executions) {
      for (SourceEntry source : execution.sources()) {
        totalsOf(execution, source).stream()
            .filter(CallTotals::summed)
            .forEach(call -> summed.add(callpath(source, call)));
      }
    }
  }

  /** Whether some run has only the sum over ranks for a call path, so that no maximum is known. */
  boolean isSummed(String callpath) {
    return summed.contains(callpath);
  }

  boolean foundCalls() {
    return !totals.isEmpty();
  }

  /** The captures that a choice of files could not be applied to. */
  Set<String> withoutFiles() {
    return withoutFiles;
  }

  /** Empty for a source that is no profile of a job, such as a packet capture. */
  Optional<Repetition> read(Execution execution) {
    Processes own = processes.get(execution.key(execution.main()));
    if (own == null
        || (own.ranks() == 0
            && totalsOf(execution, execution.main()).isEmpty()
            && !execution.main().format().equals(Capture.RECORDING))) {
      return Optional.empty();
    }
    int ranks = Math.max(1, own.ranks());
    Point point = Point.EMPTY.with(Point.RANKS, ranks).with(execution.labels(selection.labels()));
    List<Reading> readings = new ArrayList<>();
    Long wallNs = own.wallNs();
    if (wallNs != null) {
      readings.add(new Reading(SeriesName.WALL, point, wallNs / NS_PER_S, Reduce.MAX));
    }
    amounts(execution)
        .forEach((name, amount) -> readings.add(reduce(name, amount, point, own.count())));
    Repetition.Job job = new Repetition.Job(point, captures(execution), own.hosts());
    return Optional.of(new Repetition(execution.id(), job, readings));
  }

  private Set<String> captures(Execution execution) {
    Set<String> captures = new TreeSet<>();
    for (SourceEntry source : execution.sources()) {
      Processes own = processes.get(execution.key(source));
      boolean namesFiles =
          Set.of(Capture.RECORDING, Capture.DARSHAN).contains(source.format())
              || (own != null && own.namesFiles());
      if (!selection.files().isEmpty() && !namesFiles) {
        withoutFiles.add(source.format());
        continue;
      }
      captures.add(source.format());
      if (own != null && own.straced() > 0) {
        captures.add(Capture.STRACE);
      }
    }
    List<CallTotals> calls = totalsOf(execution, execution.main());
    if (captures.contains(execution.main().format())
        && (calls.isEmpty() || calls.stream().anyMatch(call -> call.timeNs() != null))) {
      captures.add(Capture.of(SeriesName.IO));
    }
    return captures;
  }

  private Map<SeriesName, Amount> amounts(Execution execution) {
    Map<SeriesName, Amount> amounts = new LinkedHashMap<>();
    for (SourceEntry source : execution.sources()) {
      for (CallTotals call : totalsOf(execution, source)) {
        String callpath = callpath(source, call);
        if (!call.api().equals(CallTotals.ALL_IO)) {
          add(amounts, new SeriesName(callpath, SeriesName.TIME), call.timeNs(), call.maxTimeNs());
          if (call.hits() > 0) {
            add(amounts, new SeriesName(callpath, SeriesName.HITS), call.hits(), call.maxHits());
          }
          add(amounts, new SeriesName(callpath, SeriesName.SIZE), call.bytes(), call.maxBytes());
        } else if (source.equals(execution.main())) {
          // The system calls beside a recording are its own I/O over again.
          add(amounts, SeriesName.IO, call.timeNs(), call.maxTimeNs());
        }
      }
    }
    return amounts;
  }

  private Reading reduce(SeriesName name, Amount amount, Point point, int ranks) {
    Reduce reduce = selection.reduceOf(name.metric());
    if (reduce == Reduce.MAX && isSummed(name.callpath())) {
      reduce = Reduce.MEAN;
    }
    double value =
        switch (reduce) {
          case MAX -> amount.max();
          case MEAN -> amount.sum() / ranks;
          case SUM -> amount.sum();
        };
    boolean isTime = name.metric().equals(SeriesName.TIME);
    return new Reading(name, point, isTime ? value / NS_PER_S : value, reduce);
  }

  private List<CallTotals> totalsOf(Execution execution, SourceEntry source) {
    return totals.getOrDefault(execution.key(source), List.of());
  }

  private static String callpath(SourceEntry source, CallTotals call) {
    return call.api().equals(CallTotals.ALL_IO)
        ? SeriesName.IO.callpath()
        : Capture.callpath(source.format(), call.api(), call.name());
  }

  private static void add(
      Map<SeriesName, Amount> amounts,
      SeriesName name,
      @Nullable Double sum,
      @Nullable Double max) {
    if (sum != null && max != null) {
      amounts.merge(name, new Amount(sum, max), Amount::plus);
    }
  }
}
