package weft.diagnose.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.diagnose.Diagnosis;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Finding;
import weft.run.Dataset;
import weft.run.TestRuns;
import weft.table.CallRow;
import weft.table.CommunicatorRow;
import weft.table.CounterRow;
import weft.table.EndpointRow;
import weft.table.LinkRow;
import weft.table.MessageRow;
import weft.table.NodeRow;
import weft.table.ProfileRow;
import weft.table.Row;

/** An MPI job laid out call by call, so that a test knows what each planted delay costs. */
final class SyntheticJob {
  static final long US = 1000;
  static final long MS = 1000 * US;
  private static final long SECOND = 1000 * MS;
  private static final int READINGS = 100;

  /** How long the message to a rank takes in a step. */
  interface Timing {
    long ns(int step, int dst);
  }

  /** The findings and remarks of a diagnosis, which outlive its run. */
  record Verdict(List<Finding> findings, List<String> notes, List<String> gaps) {
    Finding only(Cause cause) {
      assertThat(findings).extracting(Finding::cause).containsExactly(cause);
      return findings.get(0);
    }
  }

  private record Bin(int rank, String name, long second) {}

  private final int ranks;
  private final int perHost;
  private final long[] nowNs;
  private final List<CallRow> calls = new ArrayList<>();
  private final List<MessageRow> messages = new ArrayList<>();
  private final List<Row> others = new ArrayList<>();
  private boolean traced = true;

  /** The hosts are n0, n1 and so on. */
  SyntheticJob(int hosts, int perHost) {
    ranks = hosts * perHost;
    this.perHost = perHost;
    nowNs = new long[ranks];
  }

  /** In each step all compute, pass a message round a ring of hosts, and meet in a barrier. */
  SyntheticJob ring(int steps, long computeNs, long bytes, Timing timing) {
    int shift = perHost == ranks ? 1 : perHost;
    for (int step = 0; step < steps; step++) {
      CallRow[] swaps = new CallRow[ranks];
      for (int rank = 0; rank < ranks; rank++) {
        compute(rank, computeNs);
        swaps[rank] = call(rank, "MPI_Sendrecv", timing.ns(step, rank), 2 * bytes);
      }
      for (int rank = 0; rank < ranks; rank++) {
        message(swaps[rank], swaps[(rank + shift) % ranks], bytes);
      }
      barrier();
    }
    return this;
  }

  void compute(int rank, long ns) {
    nowNs[rank] += ns;
  }

  CallRow call(int rank, String name, long ns, long bytes) {
    Integer root = name.equals("MPI_Gather") ? 0 : null;
    CallRow call =
        new CallRow(
            rank,
            0,
            calls.size(),
            null,
            null,
            nowNs[rank],
            ns,
            1,
            "mpi",
            name,
            "step (a.c:7)",
            bytes,
            0,
            root,
            null,
            false);
    calls.add(call);
    nowNs[rank] += ns;
    return call;
  }

  void message(CallRow send, CallRow receive, long bytes) {
    long doneNs = receive.startNs() + receive.durationNs();
    messages.add(
        new MessageRow(
            send.endpoint(),
            receive.endpoint(),
            send.startNs(),
            doneNs,
            1,
            bytes,
            0,
            0,
            "p2p",
            MessageRow.LOGICAL,
            send.seq(),
            send.seq(),
            receive.seq(),
            receive.seq()));
  }

  /** It takes no time once all are there. */
  void barrier() {
    long lastNs = endNs();
    for (int rank = 0; rank < ranks; rank++) {
      call(rank, "MPI_Barrier", lastNs + 1 - nowNs[rank], 0);
    }
  }

  long endNs() {
    return Arrays.stream(nowNs).max().orElseThrow();
  }

  /** A counter that grows by so much a second between two times, and else stands still. */
  SyntheticJob counter(
      String host, String device, String name, double rate, long fromNs, long untilNs) {
    return gauge(
        host,
        device,
        name,
        ns -> Math.round(rate * (Math.max(fromNs, Math.min(ns, untilNs)) - fromNs) / SECOND));
  }

  SyntheticJob counter(String host, String device, String name, double rate) {
    return counter(host, device, name, rate, 0, endNs());
  }

  SyntheticJob gauge(String host, String device, String name, LongUnaryOperator value) {
    for (int reading = 0; reading <= READINGS; reading++) {
      long ns = endNs() * reading / READINGS;
      others.add(new CounterRow(host, device, name, ns, value.applyAsLong(ns)));
    }
    return this;
  }

  /** A recorded program without MPI, which is in one call between two times. */
  SyntheticJob files(String host, String name, double rate, long fromNs, long untilNs) {
    int id = ranks + others.size();
    long ns = untilNs - fromNs;
    long bytes = Math.round(rate * ns / SECOND);
    return with(
        new EndpointRow(id, null, null, host, null, id, "dump", fromNs, untilNs, true, null),
        new CallRow(
            id, 0, 0, null, null, fromNs, ns, 1, "posix", name, null, bytes, null, null, "/f",
            false),
        new ProfileRow(
            id, fromNs, untilNs, "posix", name, null, "/f", 1, ns, ns, ns, bytes, false, true));
  }

  /** Even hosts on leaf0 and odd ones on leaf1, at the port of their number plus one. */
  SyntheticJob cabled(long bitsPerSecond) {
    with(new NodeRow("spine", NodeRow.SWITCH, "spine", null, null, null));
    for (int leaf = 0; leaf < 3; leaf++) {
      with(
          new NodeRow("leaf" + leaf, NodeRow.SWITCH, "leaf" + leaf, null, null, null),
          new LinkRow("leaf" + leaf, 30, "spine", leaf + 1, bitsPerSecond, null, null));
    }
    for (int host = 0; host <= ranks / perHost; host++) {
      // The last is another job's, on a leaf of its own.
      String leaf = "leaf" + (host == ranks / perHost ? 2 : host % 2);
      with(
          new NodeRow("a" + host, NodeRow.ADAPTER, null, "N" + host + ".site", null, null),
          new LinkRow("a" + host, 1, leaf, host + 1, bitsPerSecond, null, null));
    }
    return this;
  }

  SyntheticJob with(Row... rows) {
    others.addAll(List.of(rows));
    return this;
  }

  SyntheticJob inProfileMode() {
    traced = false;
    return this;
  }

  Verdict diagnose(Path folder) {
    return diagnose(folder, rows(), null);
  }

  Verdict diagnose(Path folder, SyntheticJob baseline) {
    try (Dataset before = TestRuns.open(folder.resolve("before"), baseline.rows())) {
      return diagnose(folder, rows(), before);
    }
  }

  /** As if only the counters had been recorded. */
  Verdict diagnoseCounters(Path folder) {
    return diagnose(folder, others, null);
  }

  /** With a second run among the inputs. */
  Verdict diagnoseBeside(Path folder, Row... ofOtherRun) {
    Path own = TestRuns.write(folder.resolve("job.weft"), sink -> rows().forEach(sink::add));
    Path other =
        TestRuns.write(
            folder.resolve("other.weft"), sink -> List.of(ofOtherRun).forEach(sink::add));
    return verdict(Dataset.open(own, other), null);
  }

  private static Verdict diagnose(Path folder, List<Row> rows, @Nullable Dataset before) {
    return verdict(TestRuns.open(folder, rows), before);
  }

  private static Verdict verdict(Dataset data, @Nullable Dataset before) {
    try (data) {
      Diagnosis diagnosis = Diagnosis.of(data, before).get(0);
      return new Verdict(
          diagnosis.findings(), diagnosis.subject().notes(), diagnosis.subject().gaps());
    }
  }

  private List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      rows.add(
          new EndpointRow(
              rank, "1", rank, "n" + rank / perHost, null, rank, "app", 0L, endNs(), true, null));
      rows.add(new CommunicatorRow(0, rank, rank, null));
    }
    calls.stream()
        .collect(
            Collectors.groupingBy(
                call -> new Bin(call.endpoint(), call.name(), call.startNs() / SECOND)))
        .forEach((bin, own) -> rows.add(total(bin, own)));
    if (traced) {
      rows.addAll(calls);
      rows.addAll(messages);
    }
    rows.addAll(others);
    return rows;
  }

  private ProfileRow total(Bin bin, List<CallRow> own) {
    return new ProfileRow(
        bin.rank,
        bin.second * SECOND,
        Math.min(endNs(), (bin.second + 1) * SECOND),
        "mpi",
        bin.name,
        own.get(0).site(),
        null,
        own.size(),
        own.stream().mapToLong(CallRow::durationNs).sum(),
        null,
        null,
        own.stream().mapToLong(CallRow::bytes).sum(),
        false,
        traced);
  }
}
