package weft.source.tau;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.source.tau.ThreadProfile.Timer;
import weft.table.Api;
import weft.table.ProfileRow;
import weft.table.RowSink;

/**
 * Turns a thread's timers into profile rows. The flat timers hold every call once. Call paths only
 * split those of MPI and I/O by caller, and tell which ran inside another.
 */
final class ThreadRows {
  /** Timers that repeat others: by parameter, by call site, and around samples. */
  private static final Pattern REPEATS =
      Pattern.compile("TAU_PARAM|^\\[(CALLSITE|CONTEXT|UNWIND|SUMMARY)]");

  private static final Pattern IO_GROUP = Pattern.compile("\\bTAU_(IO|READ|WRITE)\\b");

  private record Part(@Nullable String site, long calls, double micros, boolean nested) {}

  private final int endpoint;
  private final boolean timed;
  private final RowSink sink;
  private final List<Timer> flat = new ArrayList<>();
  private final Map<String, List<Timer>> pathsByLeaf = new HashMap<>();
  private final Map<String, Function> functions = new LinkedHashMap<>();

  /**
   * @param timed the metric is a time
   */
  ThreadRows(int endpoint, boolean timed, RowSink sink) {
    this.endpoint = endpoint;
    this.timed = timed;
    this.sink = sink;
  }

  void write(ThreadProfile profile) {
    profile.timers().forEach(this::sort);
    Map<Function, Long> bytes = Volumes.of(profile.totals(), functions);
    boolean ioIsNested = pathsByLeaf.isEmpty() && mpiHoldsAllFileIo();
    for (Timer timer : flat) {
      Function function = function(timer.name());
      List<Part> parts = parts(timer, ioIsNested && isFileIo(function));
      for (Part part : parts) {
        Long timeNs = timed ? Math.round(part.micros() * 1e3) : null;
        add(function, part, timeNs, parts.size() == 1 ? bytes.remove(function) : null);
      }
    }
    bytes.forEach(
        (function, sum) ->
            add(function, new Part(null, 0, 0, ioIsNested && isFileIo(function)), null, sum));
  }

  private void sort(Timer timer) {
    if (REPEATS.matcher(timer.groups()).find() || REPEATS.matcher(timer.name()).find()) {
      return;
    }
    if (timer.name().contains(Function.PATH_ARROW)) {
      pathsByLeaf.computeIfAbsent(Function.leaf(timer.name()), k -> new ArrayList<>()).add(timer);
    } else {
      flat.add(timer);
      functions.put(
          timer.name(), Function.of(timer.name(), IO_GROUP.matcher(timer.groups()).find()));
    }
  }

  /** A flat profile does not say who made a call, only how much time MPI spent in other timers. */
  private boolean mpiHoldsAllFileIo() {
    double spare = 0;
    for (Timer timer : flat) {
      Function function = function(timer.name());
      if (isFileIo(function)) {
        spare -= timer.exclusive();
      } else if (function.isCall()) {
        spare += timer.inclusive() - timer.exclusive();
      }
    }
    return spare >= 0;
  }

  private List<Part> parts(Timer timer, boolean nested) {
    Function function = function(timer.name());
    Part whole = new Part(function.site(), timer.calls(), timer.inclusive(), nested);
    if (!function.isCall()) {
      return List.of(whole);
    }
    List<Part> parts = new ArrayList<>();
    pathsByLeaf.getOrDefault(timer.name(), List.of()).forEach(path -> parts.add(part(path)));
    long calls = timer.calls() - parts.stream().mapToLong(Part::calls).sum();
    double micros = timer.inclusive() - parts.stream().mapToDouble(Part::micros).sum();
    if (calls > 0) {
      parts.add(new Part(null, calls, Math.max(0, micros), nested));
    }
    // Phases and call paths together list a call more than once.
    return calls < 0 ? List.of(whole) : parts;
  }

  private Part part(Timer path) {
    String[] timers = path.name().split(Function.PATH_ARROW, -1);
    List<Function> callers =
        Arrays.stream(timers, 0, timers.length - 1).map(name -> function(name.strip())).toList();
    return new Part(
        callers.get(callers.size() - 1).name(),
        path.calls(),
        path.inclusive(),
        callers.stream().anyMatch(Function::isCall));
  }

  private Function function(String timer) {
    return Objects.requireNonNullElseGet(functions.get(timer), () -> Function.of(timer, false));
  }

  private static boolean isFileIo(Function function) {
    return function.api() == Api.POSIX || function.api() == Api.STDIO;
  }

  private void add(Function function, Part part, @Nullable Long timeNs, @Nullable Long bytes) {
    sink.add(
        new ProfileRow(
            endpoint,
            null,
            null,
            function.api().label(),
            function.name(),
            part.site(),
            null,
            part.calls(),
            timeNs,
            null,
            null,
            bytes,
            part.nested(),
            false));
  }
}
