package weft.diagnose.rule;

import java.util.List;

/** Looks for one cause, or for a few that the same evidence tells apart. */
public interface Rule {
  /** Findings that cost less than {@link Subject#LEAST_SHARE} are dropped by the caller. */
  List<Finding> examine(Subject subject);
}
