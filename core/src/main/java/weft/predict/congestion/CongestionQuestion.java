package weft.predict.congestion;

import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weft.WeftException;
import weft.exposure.Job;
import weft.learn.Examples;
import weft.learn.Feature;
import weft.learn.Split;
import weft.predict.Question;
import weft.run.Dataset;
import weft.units.Dates;
import weft.units.Human;

/** Asks which jobs will meet an event, of the jobs that ended while the logs were kept. */
public final class CongestionQuestion {
  public static final String KIND = "congestion";

  static final String LABEL = "label";
  static final String NEIGHBOURHOODS = "neighbourhoods";
  static final String JOIN = "join";
  static final String JOBS = "jobs";

  /** A quiet log may have begun some time before its first line, and gone on after its last. */
  private static final long QUIET_NS = Features.DAY_NS;

  /** The fallbacks learn from the latest jobs only, which bounds their cost. */
  private static final int MOST_FALLBACK_JOBS = 100_000;

  private static final String TYPES = "SELECT DISTINCT type FROM events ORDER BY type";
  private static final String SUBMISSIONS =
      "SELECT job, submit_ns FROM jobs WHERE start_ns >= ? AND submit_ns < start_ns ORDER BY 2";

  private record Submission(String job, long timeNs) {}

  private final Site site;
  private final Label label;
  private final int[] rows;

  private CongestionQuestion(Site site, Label label) {
    this.site = site;
    this.label = label;
    rows = IntStream.range(0, site.jobs().size()).filter(this::isAnswered).toArray();
  }

  /**
   * The result needs the data set no more.
   *
   * @param toSave also trains the fallbacks that a saved model needs for queued jobs
   */
  public static Question of(Dataset data, Label label, boolean toSave) {
    return new CongestionQuestion(Site.of(data, label, Outcomes.Join.BEST), label).question(toSave);
  }

  private Question question(boolean toSave) {
    refuseIfUnanswerable();
    Features features = new Features(site);
    Map<String, String> options = new HashMap<>();
    options.put(LABEL, label.name());
    options.put(NEIGHBOURHOODS, site.neighbourhoods().kind().name());
    options.put(JOIN, site.outcomes().join().name());
    options.put(JOBS, String.valueOf(rows.length));
    if (toSave) {
      addFallbacks(options, features);
    }
    return new Question(
        KIND,
        Map.copyOf(options),
        site.outcomes().join() == Outcomes.Join.TIME
            ? "a " + label.words() + " event is logged anywhere while a job runs"
            : "a job meets a " + label.words() + " event while it runs",
        "by start time: the first 70% of "
            + Human.count(rows.length, "job")
            + " train, the rest test",
        examples(features.atStart(rows), rows),
        byStart(rows),
        warnings());
  }

  private void addFallbacks(Map<String, String> options, Features features) {
    int[] latest =
        Arrays.copyOfRange(rows, Math.max(0, rows.length - MOST_FALLBACK_JOBS), rows.length);
    Object2LongOpenHashMap<String> submitted = new Object2LongOpenHashMap<>();
    site.data()
        .forEach(
            Submission.class,
            row -> submitted.put(row.job, row.timeNs),
            SUBMISSIONS,
            job(latest[0]).startNs());
    submitted.defaultReturnValue(Long.MAX_VALUE);
    List<Feature> inQueue =
        features.inQueue(
            latest.length,
            row -> Request.of(job(latest[row])),
            row -> Math.min(job(latest[row]).startNs(), submitted.getLong(job(latest[row]).id())));
    Fallback.QUEUE.addTo(options, examples(inQueue, latest), byStart(latest));
    Fallback.REQUEST.addTo(options, examples(ofRequest(inQueue), latest), byStart(latest));
  }

  private Examples examples(List<Feature> features, int[] jobs) {
    return Examples.of(features, row -> site.outcomes().met().get(jobs[row]))
        .lookedUpBy(ofRequest(features));
  }

  private Split byStart(int[] jobs) {
    long[] startsNs = Arrays.stream(jobs).mapToLong(index -> job(index).startNs()).toArray();
    return Split.byTime(row -> startsNs[row]);
  }

  private boolean isAnswered(int index) {
    return site.hasEnded(index)
        && job(index).endNs() > site.firstEventNs() - QUIET_NS
        && job(index).startNs() < site.lastEventNs() + QUIET_NS;
  }

  private void refuseIfUnanswerable() {
    if (site.jobs().isEmpty()) {
      throw new WeftException(
          "the input holds no job that started; add accounting, such as the output of sacct -P");
    }
    if (site.outcomes().events() == 0) {
      List<String> types = site.data().list(String.class, TYPES);
      throw new WeftException(
          "the input holds no %s event%s; add the fabric's logs%s"
              .formatted(
                  label.words(),
                  types.isEmpty() ? "" : ", only " + String.join(", ", types),
                  label == Label.EITHER ? "" : ", or change --label"));
    }
    if (rows.length == 0) {
      throw new WeftException(
          "no job ended within the logs, which run from %s to %s; check --timezone and --year"
              .formatted(Dates.iso(site.firstEventNs()), Dates.iso(site.lastEventNs())));
    }
  }

  private List<String> warnings() {
    List<String> warnings = new ArrayList<>(site.outcomes().limits());
    long outside =
        IntStream.range(0, site.jobs().size()).filter(site::hasEnded).count() - rows.length;
    if (outside > 0) {
      warnings.add(
          "left out %s that ran over a day outside the logs (%s to %s)"
              .formatted(
                  Human.count(outside, "job"),
                  Dates.iso(site.firstEventNs()),
                  Dates.iso(site.lastEventNs())));
    }
    return List.copyOf(warnings);
  }

  private Job job(int index) {
    return site.jobs().get(index);
  }

  private static List<Feature> ofRequest(List<Feature> features) {
    return features.stream().filter(each -> Features.OF_REQUEST.contains(each.name())).toList();
  }
}
