package weft.source.jobs;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The states of jobs, as Slurm spells them. */
final class States {
  static final String PENDING = "PENDING";
  static final String RUNNING = "RUNNING";
  static final String COMPLETED = "COMPLETED";
  static final String FAILED = "FAILED";
  static final String CANCELLED = "CANCELLED";
  static final String TIMEOUT = "TIMEOUT";

  private static final Map<String, String> BY_CODE =
      Map.ofEntries(
          Map.entry("PD", PENDING),
          Map.entry("R", RUNNING),
          Map.entry("CD", COMPLETED),
          Map.entry("F", FAILED),
          Map.entry("CA", CANCELLED),
          Map.entry("TO", TIMEOUT),
          Map.entry("BF", "BOOT_FAIL"),
          Map.entry("CF", "CONFIGURING"),
          Map.entry("CG", "COMPLETING"),
          Map.entry("DL", "DEADLINE"),
          Map.entry("NF", "NODE_FAIL"),
          Map.entry("OOM", "OUT_OF_MEMORY"),
          Map.entry("PR", "PREEMPTED"),
          Map.entry("RQ", "REQUEUED"),
          Map.entry("RS", "RESIZING"),
          Map.entry("RV", "REVOKED"),
          Map.entry("S", "SUSPENDED"));
  private static final Map<String, String> SYNONYMS =
      Map.of("Q", PENDING, "QUEUED", PENDING, "CANCELED", CANCELLED, "COMPLETE", COMPLETED);
  private static final Set<String> ALL = Set.copyOf(BY_CODE.values());
  private static final Set<String> ON_HOSTS =
      Set.of(RUNNING, "CONFIGURING", "COMPLETING", "SUSPENDED");
  private static final Pattern BY_WHOM = Pattern.compile(" BY\\b.*");

  private States() {}

  /** A word that Slurm does not have is kept, in upper case. */
  static String of(String word) {
    if (ALL.contains(word)) {
      return word;
    }
    String state =
        BY_WHOM.matcher(word.toUpperCase(Locale.ROOT)).replaceFirst("").replace(' ', '_');
    if (state.endsWith("+")) {
      // sacct cuts a cell to its column's width.
      String start = state.substring(0, state.length() - 1);
      List<String> fitting =
          ALL.stream().filter(each -> each.startsWith(start) || start.startsWith(each)).toList();
      return fitting.size() == 1 ? fitting.get(0) : state;
    }
    return BY_CODE.getOrDefault(state, SYNONYMS.getOrDefault(state, state));
  }

  static boolean isKnown(String word) {
    return ALL.contains(of(word));
  }

  /** Whether a job in this state has started and has not ended. */
  static boolean isOnHosts(String state) {
    return ON_HOSTS.contains(state);
  }
}
