package weft.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.counters.Series;
import weft.diagnose.baseline.CallChange;
import weft.diagnose.baseline.Change;
import weft.diagnose.baseline.Comparison;
import weft.diagnose.baseline.CounterChange;
import weft.diagnose.baseline.HostChange;

/** A run against its baseline, as {@code baseline.js} reads it. */
record BaselineTables(
    String summary,
    List<String> caveats,
    boolean slower,
    List<Change> causes,
    List<Change> activities,
    List<CallChange> calls,
    List<Host> hosts,
    List<Counter> counters) {
  private static final int MAX_ROWS = 100;

  record Host(String host, double computeNs, double transferNs, double ioNs, double waitNs) {}

  record Counter(
      String name, String device, String before, String after, @Nullable Double extraNs) {}

  static BaselineTables of(Comparison comparison) {
    return new BaselineTables(
        comparison.summary(),
        comparison.caveats(),
        comparison.slower(),
        comparison.causesAndRest(),
        comparison.activities(),
        comparison.calls().stream().limit(MAX_ROWS).toList(),
        comparison.hosts().stream().limit(MAX_ROWS).map(BaselineTables::host).toList(),
        comparison.counters().stream().map(BaselineTables::counter).toList());
  }

  private static Host host(HostChange change) {
    return new Host(
        change.host(), change.computeNs(), change.transferNs(), change.ioNs(), change.waitNs());
  }

  private static Counter counter(CounterChange change) {
    Series series = change.series();
    return new Counter(
        series.name(),
        series.device().host() + " " + series.device().name(),
        series.readableAmount(change.before()),
        series.readableAmount(change.after()),
        change.extraNs());
  }
}
