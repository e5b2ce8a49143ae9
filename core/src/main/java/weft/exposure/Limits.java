package weft.exposure;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.table.EventType;
import weft.units.Human;

/** What keeps a join from being complete, in words for the user. */
public final class Limits {
  private Limits() {}

  /** As in "congestion or throttle". */
  public static String typesOf(Exposure exposure) {
    return exposure.types().stream()
        .sorted()
        .map(EventType::label)
        .collect(Collectors.joining(" or "));
  }

  public static List<String> of(Exposure exposure) {
    List<String> limits = new ArrayList<>();
    Exposure.Census census = exposure.census();
    Schedule schedule = exposure.layout().schedule();
    int jobs = exposure.jobs().size();
    long hostless = IntStream.range(0, jobs).filter(job -> !schedule.hasHosts(job)).count();
    if (schedule.leftOut() > 0) {
      limits.add(
          "left out %s that ran well before the logs begin or after they end"
              .formatted(Human.count(schedule.leftOut(), "job")));
    }
    if (hostless > 0 && census.unplaced() < census.events()) {
      limits.add(
          "the accounting names no hosts for %s of %s (SWF never does), so they cannot be placed, and meet only events that name no place"
              .formatted(Human.count(hostless), Human.count(jobs, "job")));
    }
    if (hostless < jobs && census.unmapped() > 0) {
      limits.add(
          "no job meets %s of %s, since their places are %s"
              .formatted(
                  Human.count(census.unmapped()),
                  Human.count(census.events(), "event"),
                  exposure.layout().fabric().isEmpty()
                      ? "no job's hosts; add the output of ibnetdiscover, in which the hosts must be named as in the accounting"
                      : "neither in the fabric nor any job's hosts"));
    }
    if (census.events() > 0 && exposure.timeline().isQuiet()) {
      limits.add(
          "all events lie before the first job or after the last; check --timezone and --year");
    }
    if (exposure.layout().fabric().filter(fabric -> !fabric.hasTables()).isPresent()) {
      limits.add(
          "the fabric has no forwarding tables, so jobs are followed along computed routes; add the output of dump_fts");
    }
    if (exposure.hasSnapshots()) {
      limits.add(
          "a counter's increase is dated at the later snapshot, so only the jobs that ran at that moment meet it");
    }
    return limits;
  }
}
