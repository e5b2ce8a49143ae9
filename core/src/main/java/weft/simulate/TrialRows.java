package weft.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import weft.fabric.Terminal;
import weft.scenario.Job;
import weft.scenario.Observer;
import weft.scenario.Operation;
import weft.scenario.Outcome;
import weft.scenario.Scenario;
import weft.scenario.Trial;
import weft.sim.Simulation;
import weft.sim.Transfer;
import weft.table.CommunicatorRow;
import weft.table.EndpointRow;
import weft.table.JobNodeRow;
import weft.table.JobRow;
import weft.table.RowSink;

/** Runs a scenario with all its jobs, and writes what happens as it goes. */
final class TrialRows implements Observer {
  /** How often in the expected time it reports its progress, and looks whether it is done. */
  private static final int STEPS = 400;

  private final Scenario scenario;
  private final RowSink sink;
  private final List<JobTrace> traces = new ArrayList<>();

  TrialRows(Scenario scenario, RowSink sink) {
    this.scenario = scenario;
    this.sink = sink;
  }

  List<Outcome> run(DoubleConsumer progress) {
    Trial trial = new Trial(scenario, job -> true, this);
    for (int index = 0; index < scenario.jobs().size(); index++) {
      Job job = scenario.jobs().get(index);
      Integer comm = job.pattern().isIo() ? null : index;
      traces.add(new JobTrace(job, comm, trial.taskOf(index, 0), sink));
    }
    sampleToTheEnd(trial, progress);
    List<Outcome> outcomes = trial.finish();
    long endNs = trial.simulation().nowNs();
    writeServers(trial.layout().servers());
    for (int index = 0; index < traces.size(); index++) {
      traces.get(index).finish(endNs);
      writeJob(trial, index, endNs);
    }
    return outcomes;
  }

  @Override
  public void operation(Operation operation) {
    traces.get(operation.job()).add(operation);
  }

  @Override
  public void transfer(int job, int operationNumber, Transfer transfer) {
    traces.get(job).add(operationNumber, transfer);
  }

  private void sampleToTheEnd(Trial trial, DoubleConsumer progress) {
    Simulation simulation = trial.simulation();
    long spanNs = new Effort(scenario).spanNs();
    PortSampler ports = new PortSampler(scenario.fabric(), simulation, spanNs, sink);
    long sampleNs = ports.sample();
    for (boolean busy = true; busy; ) {
      long nowNs = simulation.nowNs();
      long stepNs = Math.max(spanNs, nowNs) / STEPS + 1;
      busy = simulation.runUntil(Math.min(sampleNs, nowNs + stepNs)) && !trial.isDone();
      if (!busy || simulation.nowNs() >= sampleNs) {
        sampleNs = ports.sample();
      }
      progress.accept(Math.min(0.99, (double) simulation.nowNs() / spanNs));
    }
  }

  /** An endpoint without a rank goes by its address, for which its name stands in. */
  private void writeServers(List<Terminal> servers) {
    for (int id = 0; id < servers.size(); id++) {
      String host = servers.get(id).host();
      sink.add(new EndpointRow(id, null, null, host, host, null, null, null, null, null, null));
    }
  }

  private void writeJob(Trial trial, int index, long endNs) {
    Job job = scenario.jobs().get(index);
    String name = job.name();
    String pattern = job.pattern().label();
    sink.add(new JobRow(name, null, pattern, null, 0L, endNs, null, null));
    trial.layout().hosts(index).forEach(host -> sink.add(new JobNodeRow(name, host)));
    List<Terminal> ranks = trial.layout().ranks().get(index);
    for (int rank = 0; rank < ranks.size(); rank++) {
      int id = trial.taskOf(index, rank);
      String host = ranks.get(rank).host();
      sink.add(new EndpointRow(id, name, rank, host, null, null, pattern, 0L, endNs, true, null));
      if (!job.pattern().isIo()) {
        sink.add(new CommunicatorRow(index, rank, id, null));
      }
    }
  }
}
