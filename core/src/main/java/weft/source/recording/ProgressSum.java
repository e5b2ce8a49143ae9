package weft.source.recording;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.source.recording.Progress.Calls;
import weft.source.recording.Progress.Processes;
import weft.source.recording.Progress.Unreturned;

/** Adds up the progress of processes, by host. */
final class ProgressSum {
  private record Name(String host, String api, String name) {}

  private record Group(String host, boolean ranks) {}

  private final Map<Name, Calls> calls = new HashMap<>();
  private final Map<Group, Processes> processes = new HashMap<>();
  private final Map<Name, Unreturned> unreturned = new HashMap<>();

  void add(Calls more) {
    calls.merge(
        new Name(more.host(), more.api(), more.name()),
        more,
        (a, b) ->
            new Calls(
                a.host(),
                a.api(),
                a.name(),
                a.count() + b.count(),
                a.timeNs() + b.timeNs(),
                sum(a.bytes(), b.bytes())));
  }

  void add(Processes more) {
    processes.merge(
        new Group(more.host(), more.ranks()),
        more,
        (a, b) ->
            new Processes(
                a.host(),
                a.ranks(),
                a.running() + b.running(),
                a.runNs() + b.runNs(),
                a.mpiNs() + b.mpiNs(),
                a.ioNs() + b.ioNs()));
  }

  void add(Unreturned more) {
    unreturned.merge(
        new Name(more.host(), more.api(), more.name()),
        more,
        (a, b) ->
            new Unreturned(
                a.host(),
                a.api(),
                a.name(),
                a.threads() + b.threads(),
                Math.max(a.longestNs(), b.longestNs())));
  }

  /** Adds the sums of processes that have ended. */
  void add(ProgressSum ended) {
    ended.calls.values().forEach(this::add);
    ended.processes.values().forEach(this::add);
  }

  Progress progress() {
    return new Progress(
        List.copyOf(calls.values()),
        List.copyOf(processes.values()),
        List.copyOf(unreturned.values()));
  }

  private static @Nullable Long sum(@Nullable Long a, @Nullable Long b) {
    return a == null ? b : b == null ? a : Long.valueOf(a + b);
  }
}
