package weft.scaling;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.WeftException;

/**
 * What to take from the runs of a study. An empty list of patterns takes everything.
 *
 * @param reduce null for the mean of times and the sum of hits and sizes
 * @param files only calls on these files, or on files in these folders, count
 * @param labels parameters for every run, in place of its own
 */
public record Selection(
    @Nullable Reduce reduce,
    List<String> files,
    List<String> callpaths,
    List<String> metrics,
    Point labels,
    Incomplete incomplete) {
  public static final Selection ALL =
      new Selection(null, List.of(), List.of(), List.of(), Point.EMPTY, Incomplete.LAST_RESORT);

  /** What becomes of runs that failed, were killed or were recorded in part. */
  public enum Incomplete {
    LEAVE_OUT,
    /** They are left out unless there is nothing else. */
    LAST_RESORT,
    KEEP
  }

  public Selection {
    files = List.copyOf(files);
    callpaths = List.copyOf(callpaths);
    metrics = List.copyOf(metrics);
  }

  Reduce reduceOf(String metric) {
    if (reduce != null) {
      return reduce;
    }
    return metric.equals(SeriesName.TIME) ? Reduce.MEAN : Reduce.SUM;
  }

  Predicate<SeriesName> names() {
    Predicate<String> callpath = Globs.ofCallpaths(callpaths);
    return name ->
        (metrics.isEmpty() || metrics.stream().anyMatch(name.metric()::equalsIgnoreCase))
            && (callpaths.isEmpty() || callpath.test(name.callpath()));
  }

  /** Those of the series that are wanted; an error if that is none. */
  List<SeriesName> choose(Collection<SeriesName> present) {
    List<SeriesName> chosen = present.stream().filter(names()).toList();
    if (present.isEmpty()) {
      throw new WeftException("the input has no series, or none on the chosen files");
    }
    if (chosen.isEmpty()) {
      throw new WeftException(
          "no series matches %s; the call paths are %s, and the metrics %s"
              .formatted(
                  options(),
                  Repetitions.some(present.stream().map(SeriesName::callpath).distinct().toList()),
                  Repetitions.some(present.stream().map(SeriesName::metric).distinct().toList())));
    }
    return chosen;
  }

  /** The options that decide which series there are and what they mean; empty by default. */
  String options() {
    List<String> options = new ArrayList<>();
    if (reduce != null) {
      options.add("--reduce " + reduce.label());
    }
    files.stream().sorted().forEach(file -> options.add("--file " + file));
    callpaths.stream().sorted().forEach(callpath -> options.add("--callpath " + callpath));
    metrics.stream().sorted().forEach(metric -> options.add("--metric " + metric));
    return String.join(" ", options);
  }
}
