package weft.diagnose.rule;

import java.util.List;

/** Looks for one cause, or for a few that the same evidence tells apart. */
public interface Rule {
  /** Findings that cost less than {@link #leastShare} are dropped by the caller. */
  List<Finding> examine(Subject subject);

  /** Of the job's time. */
  default double leastShare() {
    return Subject.LEAST_SHARE;
  }
}
