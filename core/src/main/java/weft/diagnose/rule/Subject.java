package weft.diagnose.rule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.diagnose.time.Activity;
import weft.diagnose.time.Job;
import weft.diagnose.time.Rank;
import weft.diagnose.time.TimeSplit;
import weft.run.Dataset;
import weft.table.TimeRange;

/** The job under diagnosis, and what is known of it so far. */
public final class Subject {
  /** Healthy runs lose a few percent to noise, and nobody would change a job for less. */
  public static final double LEAST_SHARE = 0.06;

  private final Dataset data;
  private final Job job;
  private final @Nullable Subject baseline;
  private final double durationNs;
  private final List<Finding> findings = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> gaps = new LinkedHashSet<>();
  private final Map<Class<?>, Object> shared = new HashMap<>();

  public Subject(Dataset data, Job job, @Nullable Subject baseline) {
    this.data = data;
    this.job = job;
    this.baseline = baseline;
    durationNs =
        job.ranks().stream()
            .mapToLong(Rank::durationNs)
            .average()
            .orElse((double) job.range().durationNs());
  }

  /** All inputs, with other jobs and processes: see {@link Job#owns}. */
  public Dataset data() {
    return data;
  }

  public Job job() {
    return job;
  }

  /** An SQL condition on a {@code run} column, for the inputs that can be evidence on this job. */
  public String sameWorld(String column) {
    return data.sameWorld(job.run(), column);
  }

  public TimeSplit split() {
    return shared(TimeSplit.class, subject -> TimeSplit.of(data, job));
  }

  /** Another run of the same job, to compare with. */
  public Optional<Subject> baseline() {
    return Optional.ofNullable(baseline);
  }

  /** The mean rank's run time, which shares are of. */
  public double durationNs() {
    return durationNs;
  }

  public double share(double ns) {
    return durationNs() > 0 ? ns / durationNs() : 0;
  }

  /** A sum over all ranks, as a mean. */
  public double perRank(double sum) {
    return sum / Math.max(1, job.ranks().size());
  }

  /** A moment, counted from the input's first record; with several runs, from the job's start. */
  public long sinceStartNs(long ns) {
    TimeRange whole = data.members().size() > 1 ? job.range() : data.span().orElse(job.range());
    return Math.max(0, ns - whole.startNs());
  }

  /** What several rules need is read once. */
  public <T> T shared(Class<T> type, Function<Subject, T> reader) {
    Object value = shared.get(type);
    if (value == null) {
      value = reader.apply(this);
      shared.put(type, value);
    }
    return type.cast(value);
  }

  /** Runs a rule, and keeps the findings that are worth telling. */
  public void apply(Rule rule) {
    rule.examine(this).stream()
        .filter(finding -> share(finding.lostNs()) >= rule.leastShare())
        .forEach(findings::add);
  }

  /** Those of the rules so far. A later rule must not count their time again. */
  public List<Finding> findings() {
    return List.copyOf(findings);
  }

  public boolean found(Cause cause) {
    return findings.stream().anyMatch(finding -> finding.cause() == cause);
  }

  /** What the findings so far put down to a cause. */
  public double lostNs(Cause cause) {
    return sumNs(cause::equals);
  }

  /** The same, for all causes that make an activity longer. */
  public double lostNs(Activity activity) {
    return sumNs(cause -> cause.activity() == activity);
  }

  /** Adds a sentence that is worth knowing, but names no cause. */
  public void note(String sentence) {
    notes.add(sentence);
  }

  /** Adds a sentence on what could not be judged. The run is then not called healthy. */
  public void cannotJudge(String sentence) {
    gaps.add(sentence);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  public List<String> gaps() {
    return List.copyOf(gaps);
  }

  private double sumNs(Predicate<Cause> wanted) {
    return findings.stream()
        .filter(finding -> wanted.test(finding.cause()))
        .mapToDouble(Finding::lostNs)
        .sum();
  }
}
