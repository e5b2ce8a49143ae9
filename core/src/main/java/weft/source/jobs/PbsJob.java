package weft.source.jobs;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import weft.table.JobRow;
import weft.units.Dates;

/** What the records of PBS have said of a job so far. */
final class PbsJob {
  private static final Dates EPOCH = Dates.in(null).survey().settled();
  private static final Pattern LEADING_COUNT = Pattern.compile("\\d{1,9}(?![\\w+])");

  /** Of a job that a signal from qdel ended: 256 plus SIGTERM. */
  private static final String TERMINATED = "271";

  private final String id;
  private long line;
  private @Nullable String user;
  private @Nullable String name;
  private @Nullable Long submitNs;
  private @Nullable Long startNs;
  private @Nullable Long endNs;
  private @Nullable Integer nodes;
  private List<String> hosts = List.of();
  private @Nullable String state = States.PENDING;
  private boolean deleted;

  PbsJob(String id) {
    this.id = id;
  }

  /**
   * @param type Q for queued, S started, E ended, R to be run again, D deleted or A aborted
   * @param loggedNs the line's own time, which is local, and so the last resort
   */
  void update(char type, long line, Map<String, String> said, LongSupplier loggedNs) {
    Long created = time(said.getOrDefault("ctime", said.get("qtime")));
    Long started = time(said.get("start"));
    Long ended = time(said.get("end"));
    if (type == 'E' && !said.containsKey("Exit_status") && ended == null) {
      throw new IllegalArgumentException("the record of a job's end has no end and no Exit_status");
    }
    this.line = line;
    user = said.getOrDefault("user", user);
    name = said.getOrDefault("jobname", name);
    submitNs = created != null ? created : submitNs;
    Matcher count = LEADING_COUNT.matcher(said.getOrDefault("Resource_List.nodect", ""));
    nodes = count.lookingAt() ? Integer.valueOf(count.group()) : nodes;
    switch (type) {
      case 'Q' -> submitNs = submitNs != null ? submitNs : loggedNs.getAsLong();
      case 'S' -> {
        run(started != null ? started : loggedNs.getAsLong(), said);
        state = States.RUNNING;
      }
      case 'E' -> {
        endNs = ended != null ? ended : loggedNs.getAsLong();
        run(started != null ? started : startNs, said);
        state = outcome(said);
      }
      case 'R' -> {
        startNs = null;
        hosts = List.of();
        state = States.PENDING;
      }
      default -> remove(type, loggedNs);
    }
  }

  /** A job that runs is ended by a further record. */
  private void remove(char type, LongSupplier loggedNs) {
    deleted = type == 'D';
    if (startNs == null) {
      endNs = loggedNs.getAsLong();
      state = deleted ? States.CANCELLED : States.FAILED;
    }
  }

  private void run(@Nullable Long sinceNs, Map<String, String> said) {
    startNs = sinceNs;
    Set<String> distinct = new LinkedHashSet<>();
    for (String slots : StringUtils.split(said.getOrDefault("exec_host", ""), '+')) {
      distinct.add(StringUtils.substringBefore(slots, '/'));
    }
    if (!distinct.isEmpty()) {
      hosts = List.copyOf(distinct);
      nodes = distinct.size();
    }
  }

  private @Nullable String outcome(Map<String, String> said) {
    String exit = said.get("Exit_status");
    Long limitNs = JobTimes.durationNs(said.get("Resource_List.walltime"));
    Long usedNs = JobTimes.durationNs(said.get("resources_used.walltime"));
    if (!deleted && (exit == null || exit.equals("0"))) {
      return exit == null ? null : States.COMPLETED;
    }
    if (limitNs != null && usedNs != null && limitNs > 0 && usedNs >= limitNs) {
      return States.TIMEOUT;
    }
    return deleted || TERMINATED.equals(exit) ? States.CANCELLED : States.FAILED;
  }

  boolean hasEnded() {
    return endNs != null;
  }

  JobRecord record() {
    return new JobRecord(
        line,
        new JobRow(id, user, name, submitNs, startNs, endNs, state, nodes),
        null,
        () -> hosts);
  }

  private static @Nullable Long time(@Nullable String seconds) {
    return seconds == null || seconds.equals("0") ? null : EPOCH.nanos(seconds);
  }
}
