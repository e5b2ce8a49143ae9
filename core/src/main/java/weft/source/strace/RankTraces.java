package weft.source.strace;

import java.util.List;
import java.util.SortedMap;
import java.util.function.LongUnaryOperator;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.Source;
import weft.table.RowSink;
import weft.units.Human;

/** An execution with a trace for each rank. A rank's threads and children count as the rank. */
record RankTraces(String job, SortedMap<Integer, Trace> ranks) implements Source {
  @Override
  public List<InputFile> files() {
    return ranks.values().stream()
        .flatMap(trace -> trace.files().stream())
        .map(glance -> glance.file)
        .toList();
  }

  @Override
  public void read(HostClocks clocks, RowSink sink) {
    Damage damage = new Damage();
    Totals totals = new Totals(sink, LongUnaryOperator.identity(), false);
    int id = 0;
    for (var entry : ranks.entrySet()) {
      TracedProcess rank = new TracedProcess(id, Cursor.ABSENT, null);
      entry.getValue().read(rank, totals, null, sink, damage);
      sink.add(rank.row(id++, job, entry.getKey()));
    }
    damage.report(sink);
    int missing = ranks.lastKey() + 1 - ranks.size();
    if (missing > 0 && ranks.size() > 1) {
      sink.warn(
          "%s has no strace file for %s below rank %d; the others count as the whole job"
              .formatted(job, Human.count(missing, "rank"), ranks.lastKey()));
    }
  }
}
