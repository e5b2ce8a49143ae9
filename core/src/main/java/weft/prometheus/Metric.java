package weft.prometheus;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What is served about a run. A metric's name is its constant's in lower case after {@code weft_},
 * with {@code _total} for a counter. Its first label is {@code run}: {@code job} is Prometheus's.
 */
public enum Metric {
  RUN_RUNNING(Kind.SUM, "", "1 while the job runs, else 0."),
  RUNNING_PROCESSES(Kind.SUM, "host role", "Recorded processes that are running."),
  PROCESS_SECONDS(Kind.COUNTER, "host role", "Run time, summed over processes."),
  IO_SECONDS(Kind.COUNTER, "host role", "Time in outermost MPI-IO, POSIX and stdio calls."),
  MPI_SECONDS(Kind.COUNTER, "host role", "Time in outermost MPI calls other than MPI-IO."),
  IO_TIME_RATIO(
      Kind.MAX, "host", "Share of the run time so far that the host's ranks spent in I/O."),
  CALLS(Kind.COUNTER, "host api call", "Calls that have begun."),
  CALL_SECONDS(Kind.COUNTER, "host api call", "Time in calls, also in those not yet returned."),
  CALL_BYTES(Kind.COUNTER, "host api call", "Bytes that calls sent, received, wrote or read."),
  CALLS_IN_PROGRESS(Kind.SUM, "host api call", "Threads that are inside the call."),
  OLDEST_CALL_AGE_SECONDS(Kind.MAX, "host api call", "Age of the oldest call in progress."),
  ADAPTER_BYTES(Kind.COUNTER, "host device direction", "Bytes on the wire, of all jobs."),
  ADAPTER_BYTES_PER_SECOND(
      Kind.SUM, "host device direction", "Bytes on the wire over the last second or two."),
  ADAPTER_PAUSED_SECONDS(
      Kind.COUNTER, "host device direction class", "Time in which a traffic class was paused."),
  ADAPTER_EVENTS(Kind.COUNTER, "host device event", "Retries, timeouts, errors and congestion."),
  LUSTRE_BYTES(Kind.COUNTER, "host device direction", "Bytes of a Lustre mount, of all jobs.");

  /** A counter, or a gauge and what becomes of its series when they are folded into one. */
  enum Kind {
    COUNTER,
    SUM,
    MAX
  }

  final Kind kind;
  final String help;

  @SuppressWarnings("ImmutableEnumChecker") // Stream.toList() is unmodifiable.
  final List<String> labels;

  Metric(Kind kind, String labels, String help) {
    this.kind = kind;
    this.labels = Stream.of(("run " + labels).strip().split(" ", -1)).toList();
    this.help = help;
  }

  /** One value, with those of the labels that follow {@code run}. */
  public Sample of(double value, String... labelValues) {
    return new Sample(this, List.of(labelValues), value);
  }

  /** Without {@code _total}, which the client library adds. */
  String baseName() {
    return "weft_" + name().toLowerCase(Locale.ROOT);
  }

  double fold(double a, double b) {
    return kind == Kind.MAX ? Math.max(a, b) : a + b;
  }
}
