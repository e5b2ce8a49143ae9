package weft.scaling;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import weft.WeftException;
import weft.run.Dataset;
import weft.run.Launch;
import weft.run.Manifest.SourceEntry;
import weft.units.Human;

/**
 * The sources that saw one execution of a program.
 *
 * @param sources a recording and its strace sources, or one source of any kind
 */
record Execution(Dataset.Member run, List<SourceEntry> sources) {

  /** Traces go with a recording if it is the run's only one, and they add no ranks to it. */
  static List<Execution> in(Dataset.Member run, Map<SourceKey, Processes> processes) {
    List<SourceEntry> joined = new ArrayList<>(ofFormat(run, Capture.RECORDING));
    List<SourceEntry> traces = ofFormat(run, Capture.STRACE);
    boolean together =
        joined.size() == 1
            && ranks(run, traces, processes) <= Math.max(1, ranks(run, joined, processes));
    List<Execution> executions = new ArrayList<>();
    if (together) {
      joined.addAll(traces);
      executions.add(new Execution(run, joined));
    }
    for (SourceEntry source : run.manifest().sources()) {
      if (!together || !joined.contains(source)) {
        executions.add(new Execution(run, List.of(source)));
      }
    }
    return executions;
  }

  private static List<SourceEntry> ofFormat(Dataset.Member run, String format) {
    return run.manifest().sources().stream().filter(s -> s.format().equals(format)).toList();
  }

  private static int ranks(
      Dataset.Member run, List<SourceEntry> sources, Map<SourceKey, Processes> processes) {
    return sources.stream()
        .map(source -> processes.get(new SourceKey(run.name(), source.id())))
        .mapToInt(found -> found == null ? 0 : found.ranks())
        .sum();
  }

  SourceEntry main() {
    return sources.get(0);
  }

  SourceKey key(SourceEntry source) {
    return new SourceKey(run.name(), source.id());
  }

  String name() {
    boolean alone = run.manifest().sources().size() == sources.size();
    return (alone && main().format().equals(Capture.RECORDING)) || main().files().isEmpty()
        ? run.name()
        : main().files().get(0) + " of " + run.name();
  }

  /** From the raw files' content, so that neither a name nor equal results can mislead. */
  String id() {
    String hash = main().sha256();
    if (!hash.matches("\\p{XDigit}{64}")) {
      String origin = run.manifest().name() + run.manifest().created() + main();
      hash = UUID.nameUUIDFromBytes(origin.getBytes(StandardCharsets.UTF_8)).toString();
    }
    return hash.replace("-", "").substring(0, 16);
  }

  /** The run's labels, and then {@code given}, which win. */
  Point labels(Point given) {
    Point labels = Point.EMPTY;
    for (Map.Entry<String, String> entry : run.manifest().parameters().entrySet()) {
      if (entry.getKey().startsWith(Launch.LABEL)) {
        String name = entry.getKey().substring(Launch.LABEL.length());
        double value = Point.number(entry.getValue());
        if (!Double.isNaN(value)) {
          labels = labels.with(name, value);
        } else if (!given.names().contains(name)) {
          throw new WeftException(
              "%s has the label %s=%s, which is not a number; give it one with --param"
                  .formatted(run.name(), name, entry.getValue()));
        }
      }
    }
    return labels.with(given);
  }

  /** Why its numbers are not those of a whole job, if they are not. */
  Optional<String> fault(Map<SourceKey, Processes> processes) {
    String status = run.manifest().parameters().getOrDefault(Launch.EXIT_STATUS, "0");
    if (!status.equals("0")) {
      return Optional.of("it ended with status " + status);
    }
    if (!run.whole()) {
      return Optional.of("part files are lost");
    }
    Processes own = processes.get(key(main()));
    if (own == null) {
      return Optional.empty();
    }
    if (own.unfinished() > 0 && (own.ranks() > 0 || own.unfinished() == own.count())) {
      return Optional.of(Human.count(own.unfinished(), "rank") + " did not finish");
    }
    if (own.absent() > 0 && own.ranks() > 1) {
      return Optional.of("it lacks " + Human.count(own.absent(), "rank"));
    }
    return main().format().equals(Capture.RECORDING)
        ? faultOfRecording(own, processes)
        : Optional.empty();
  }

  private Optional<String> faultOfRecording(Processes own, Map<SourceKey, Processes> processes) {
    if (own.untimed() > 0) {
      return Optional.of(Human.count(own.untimed(), "rank") + " went unrecorded");
    }
    if (own.unfinalized() > 0) {
      return Optional.of(Human.count(own.unfinalized(), "rank") + " left without MPI_Finalize");
    }
    int traced = own.straced() + ranks(run, sources.subList(1, sources.size()), processes);
    return traced > 0 && traced < own.ranks()
        ? Optional.of("strace saw %d of %d ranks".formatted(traced, own.ranks()))
        : Optional.empty();
  }
}
