package weft.monitor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weft.prometheus.Metric;
import weft.prometheus.Sample;
import weft.source.recording.Progress;

/** A job's progress as samples, host by host, so that a host is served whole or folded whole. */
final class JobSamples {
  static final double NS_PER_SECOND = 1e9;

  private JobSamples() {}

  static List<Sample> ofHosts(Progress progress) {
    List<Sample> samples = new ArrayList<>();
    Map<String, Progress.Processes> ranksOrElseOthers = new TreeMap<>();
    for (Progress.Processes group :
        progress.processes().stream().sorted(Comparator.comparing(g -> g.host())).toList()) {
      String[] labels = {group.host(), group.ranks() ? "rank" : "other"};
      samples.add(Metric.RUNNING_PROCESSES.of((double) group.running(), labels));
      samples.add(Metric.PROCESS_SECONDS.of(group.runNs() / NS_PER_SECOND, labels));
      samples.add(Metric.IO_SECONDS.of(group.ioNs() / NS_PER_SECOND, labels));
      samples.add(Metric.MPI_SECONDS.of(group.mpiNs() / NS_PER_SECOND, labels));
      if (group.runNs() > 0) {
        ranksOrElseOthers.merge(group.host(), group, (a, b) -> a.ranks() ? a : b);
      }
    }
    ranksOrElseOthers.forEach(
        (host, group) ->
            samples.add(Metric.IO_TIME_RATIO.of((double) group.ioNs() / group.runNs(), host)));
    return samples;
  }

  static List<Sample> ofCalls(Progress progress) {
    List<Sample> samples = new ArrayList<>();
    for (Progress.Calls calls :
        progress.calls().stream().sorted(Comparator.comparing(c -> c.host())).toList()) {
      String[] labels = {calls.host(), calls.api(), calls.name()};
      samples.add(Metric.CALLS.of((double) calls.count(), labels));
      samples.add(Metric.CALL_SECONDS.of(calls.timeNs() / NS_PER_SECOND, labels));
      if (calls.bytes() != null) {
        samples.add(Metric.CALL_BYTES.of(calls.bytes().doubleValue(), labels));
      }
    }
    for (Progress.Unreturned calls : progress.unreturned()) {
      String[] labels = {calls.host(), calls.api(), calls.name()};
      samples.add(Metric.CALLS_IN_PROGRESS.of((double) calls.threads(), labels));
      samples.add(Metric.OLDEST_CALL_AGE_SECONDS.of(calls.longestNs() / NS_PER_SECOND, labels));
    }
    return samples;
  }
}
