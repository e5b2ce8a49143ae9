package weft.source.strace;

import java.util.List;
import java.util.function.LongUnaryOperator;
import weft.source.HostClocks;
import weft.source.InputFile;
import weft.source.Source;
import weft.table.RowSink;

/**
 * A trace that is a whole execution, with an endpoint for each process. Its ranks are the processes
 * that an MPI launcher started, or else those that strace did, numbered in the order of their
 * start.
 */
record LoneTrace(Trace trace) implements Source {
  @Override
  public List<InputFile> files() {
    return trace.files().stream().map(glance -> glance.file).toList();
  }

  @Override
  public void read(HostClocks clocks, RowSink sink) {
    Damage damage = new Damage();
    Totals totals = new Totals(sink, LongUnaryOperator.identity(), false);
    List<TracedProcess> processes = trace.read(null, totals, null, sink, damage);
    boolean launched = processes.stream().anyMatch(TracedProcess::isLaunched);
    int ranks = 0;
    for (int id = 0; id < processes.size(); id++) {
      TracedProcess process = processes.get(id);
      boolean isRank = launched ? process.isLaunched() : process.parent == null;
      sink.add(process.row(id, trace.name(), isRank ? ranks++ : null));
    }
    damage.report(sink);
  }
}
