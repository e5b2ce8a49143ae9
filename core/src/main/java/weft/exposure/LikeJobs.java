package weft.exposure;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Completed jobs of one application and size.
 *
 * @param members without those that were far shorter than the rest, such as trials
 * @param openingNs the shortest run time among them: each had this long to meet an event
 */
record LikeJobs(String app, IntList members, long openingNs) {
  /** A run is left out if it is below this share of its kind's first decile. */
  private static final double FAR_SHORTER = 2.0 / 3;

  private record Kind(String app, int nodes) {}

  static List<LikeJobs> among(List<Job> jobs) {
    Map<Kind, IntList> kinds = new LinkedHashMap<>();
    for (int index = 0; index < jobs.size(); index++) {
      Job job = jobs.get(index);
      if (job.completed() && job.app() != null && job.durationNs() > 0) {
        kinds
            .computeIfAbsent(new Kind(job.app(), job.nodes()), k -> new IntArrayList(2))
            .add(index);
      }
    }
    List<LikeJobs> all = new ArrayList<>();
    kinds.forEach(
        (kind, members) -> {
          if (members.size() > 1) {
            all.add(trimmed(kind.app, members, jobs));
          }
        });
    return all;
  }

  private static LikeJobs trimmed(String app, IntList members, List<Job> jobs) {
    long[] runsNs = members.intStream().mapToLong(j -> jobs.get(j).durationNs()).sorted().toArray();
    double leastNs = FAR_SHORTER * runsNs[runsNs.length / 10];
    members.removeIf((int job) -> jobs.get(job).durationNs() < leastNs);
    return new LikeJobs(
        app, members, Arrays.stream(runsNs).filter(ns -> ns >= leastNs).findFirst().orElseThrow());
  }
}
