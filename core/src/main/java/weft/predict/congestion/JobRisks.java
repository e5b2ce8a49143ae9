package weft.predict.congestion;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import weft.WeftException;
import weft.exposure.Job;
import weft.learn.Feature;
import weft.learn.Model;
import weft.learn.ModelFile;
import weft.predict.Risk;
import weft.run.Dataset;

/**
 * A saved model's answers for the queued jobs of an input or, if it has none, for its other jobs as
 * they stood at their starts.
 *
 * @param risks the highest first
 * @param notes which model answered, and how good it is, for the user
 */
public record JobRisks(List<Risk> risks, List<String> notes) {
  /** So many ended jobs, or half as many as in training, are history enough to go by. */
  private static final int ENOUGH_HISTORY = 500;

  private static final String QUEUED =
      """
      SELECT job, app, user_name, greatest(1, nodes) FROM jobs
      WHERE start_ns IS NULL AND end_ns IS NULL AND coalesce(state, 'PENDING') NOT IN (
        'CANCELLED', 'COMPLETED', 'FAILED', 'TIMEOUT', 'NODE_FAIL', 'BOOT_FAIL', 'DEADLINE',
        'OUT_OF_MEMORY', 'PREEMPTED', 'REVOKED')
      ORDER BY submit_ns, job
      """;
  private static final String LAST_SUBMISSION = "SELECT coalesce(max(submit_ns), 0) FROM jobs";

  public static JobRisks of(ModelFile file, Dataset data) {
    Site site =
        Site.of(
            data,
            Label.valueOf(option(file, CongestionQuestion.LABEL)),
            Outcomes.Join.valueOf(option(file, CongestionQuestion.JOIN)));
    List<Request> queued = data.list(Request.class, QUEUED);
    if (queued.isEmpty() && site.jobs().isEmpty()) {
      throw new WeftException(
          "the input holds no queued job; give accounting that lists some, such as sacct -aP");
    }
    List<String> notes = new ArrayList<>();
    List<String> ids;
    List<Feature> features;
    if (queued.isEmpty()) {
      notes.add("no job is queued, so these are the jobs that started, each as it stood then");
      ids = site.jobs().stream().map(Job::id).toList();
      features = new Features(site).atStart(IntStream.range(0, ids.size()).toArray());
    } else {
      long nowNs = Math.max(site.latestNs(), data.list(Long.class, LAST_SUBMISSION).get(0));
      ids = queued.stream().map(Request::id).toList();
      features = new Features(site).inQueue(queued.size(), queued::get, row -> nowNs);
    }
    Model model = choose(file, site, !queued.isEmpty(), notes);
    return new JobRisks(
        Risk.of(model, ids, features).stream().sorted(Risk.HIGHEST_FIRST).toList(),
        List.copyOf(notes));
  }

  static String option(ModelFile file, String key) {
    String value = file.options().get(key);
    if (value == null) {
      throw new WeftException("the model lacks its " + key + "; train it again");
    }
    return value;
  }

  /** The model that uses the most of what the input tells, and nothing that it does not. */
  private static Model choose(ModelFile file, Site site, boolean queued, List<String> notes) {
    int trained = Integer.parseInt(option(file, CongestionQuestion.JOBS));
    long ended = IntStream.range(0, site.jobs().size()).filter(site::isOnRecord).count();
    String kind = site.neighbourhoods().kind().name();
    boolean placedAlike = kind.equals(option(file, CongestionQuestion.NEIGHBOURHOODS));
    // Which events a job meets, and so all history, depends on what is known of its place.
    boolean joinedAlike = placedAlike || site.outcomes().join() == Outcomes.Join.TIME;
    if (!joinedAlike || ended < Math.min(ENOUGH_HISTORY, trained / 2)) {
      notes.add(
          "the input has too little history of the kind that trained the model, so the answers rest on"
              + " application, user and size alone; add the recent accounting, logs and fabric. "
              + Fallback.REQUEST.verdict(file));
      return Fallback.REQUEST.model(file);
    }
    if (queued || !placedAlike) {
      notes.add(
          (queued
                  ? "queued jobs have no hosts yet"
                  : "hosts and fabric are not known as in training")
              + ", so the answers come from a model without spread and neighbours. "
              + Fallback.QUEUE.verdict(file));
      return Fallback.QUEUE.model(file);
    }
    return file.model();
  }
}
