package weft.diagnose.limits;

import java.util.List;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Job;
import weft.diagnose.time.RankTime;
import weft.diagnose.time.TimeSplit;
import weft.hosts.RankSet;
import weft.units.Human;

/** Says where the run holds less than every call of every rank. */
public final class MissingCalls implements Rule {
  private static final int MOST_RANGES = 6;
  private static final double MOST_UNMATCHED = 0.1;
  private static final double MOST_STARTUP = 0.5;

  @Override
  public List<Finding> examine(Subject subject) {
    Job job = subject.job();
    String anyCall = "SELECT 1 FROM profile WHERE %s LIMIT 1";
    if (job.ranks().isEmpty()
        || subject.data().list(Integer.class, anyCall.formatted(job.ownsTotals())).isEmpty()) {
      subject.cannotJudge(
          "The input has no calls of a job, so there is no time to split and no wait to follow. Record the job with weft record.");
      return List.of();
    }
    judgeRanks(subject);
    judgeWaits(subject);
    return List.of();
  }

  private static void judgeRanks(Subject subject) {
    List<Integer> absent = ranks(subject, "start_ns IS NULL");
    if (!absent.isEmpty()) {
      subject.cannotJudge(
          "Nothing was recorded of %s, so waits for %s count as transfer."
              .formatted(describe(absent), absent.size() == 1 ? "it" : "them"));
    }
    List<Integer> stopped = ranks(subject, "NOT finished");
    if (!stopped.isEmpty()) {
      subject.cannotJudge(
          "The run ended before %s had finished. weft info shows the call that each was in."
              .formatted(describe(stopped)));
    }
  }

  private static void judgeWaits(Subject subject) {
    Job job = subject.job();
    String unmatched =
        """
        SELECT count(*) FILTER (recv_ns IS NULL) / count(*) FROM messages
        WHERE kind = 'p2p' AND origin = 'logical' AND send_call IS NOT NULL AND %s HAVING count(*) > 0
        """;
    TimeSplit split = subject.split();
    for (double share : subject.data().list(Double.class, unmatched.formatted(job.owns("dst")))) {
      if (split.traced() && share > MOST_UNMATCHED) {
        subject.cannotJudge(
            "%s of the messages have no recorded receive, so waits for them count as transfer."
                .formatted(Human.share(share)));
      }
    }
    double startup = subject.share(split.meanNs(RankTime::startupNs));
    if (startup > MOST_STARTUP) {
      subject.note(
          "Starting and ending MPI took %s of the run. A longer run would show more."
              .formatted(Human.share(startup)));
    }
    boolean usesMpi = split.meanNs(time -> time.transferNs() + time.waitNs()) > 0;
    if (!split.traced() && usesMpi && job.ranks().size() > 1) {
      subject.note(
          "Waits are estimated from totals, which hide ranks that are late in turns. A full trace follows each wait to its line.");
    } else if (!usesMpi && job.ranks().size() > 1) {
      subject.note("The input has no MPI calls, so any time in MPI counts as compute.");
    }
  }

  private static List<Integer> ranks(Subject subject, String condition) {
    Job job = subject.job();
    String sql =
        """
        SELECT rank FROM endpoints WHERE rank IS NOT NULL AND coalesce(job, '') = ? AND %s
          AND (run, source_id) IN (SELECT (run, source_id) FROM endpoints WHERE %s)
        """
            .formatted(condition, job.owns("id"));
    return subject.data().list(Integer.class, sql, job.name() == null ? "" : job.name());
  }

  private static String describe(List<Integer> ranks) {
    return RankSet.of(ranks).describe(MOST_RANGES);
  }
}
