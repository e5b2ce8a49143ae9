package weft.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.cli.output.Field;
import weft.cli.output.Format;
import weft.exposure.Cost;
import weft.exposure.Exposure;
import weft.exposure.Job;
import weft.exposure.Ratio;
import weft.exposure.Standing;
import weft.exposure.Trait;
import weft.units.Dates;
import weft.units.Human;

/** The columns of {@code weft exposure}. */
final class ExposureFields {
  private ExposureFields() {}

  static List<Field<Standing>> ofStandings(Trait trait, Format format) {
    List<Field<Standing>> fields = new ArrayList<>();
    fields.add(Field.plain(trait == Trait.USER ? "user_name" : trait.label(), Standing::name));
    fields.add(Field.count("jobs", Standing::jobs));
    fields.add(Field.number("node_hours", Standing::nodeHours, Human::number));
    fields.add(Field.count("jobs_met", Standing::jobsMet));
    fields.add(Field.count("events", Standing::events));
    fields.addAll(ratio("meets", Standing::meets, format));
    fields.addAll(ratio("goes_with", Standing::goesWith, format));
    fields.add(Field.plain("verdict", Standing::verdict));
    return fields;
  }

  static List<Field<Cost>> ofCosts(Format format) {
    List<Field<Cost>> fields = new ArrayList<>();
    fields.add(Field.plain("app", cost -> Objects.requireNonNullElse(cost.app(), "(all)")));
    fields.add(Field.count("jobs_met", Cost::jobsMet));
    fields.add(Field.count("jobs_quiet", Cost::jobsQuiet));
    fields.add(Field.seconds("met_s", Cost::metSeconds));
    fields.add(Field.seconds("quiet_s", Cost::quietSeconds));
    fields.addAll(ratio("ratio", Cost::ratio, format));
    return fields;
  }

  /** A row is a job's index. */
  static List<Field<Integer>> ofJobs(Exposure exposure) {
    List<Job> jobs = exposure.jobs();
    return List.of(
        Field.plain("job", job -> jobs.get(job).id()),
        Field.plain("user_name", job -> jobs.get(job).user()),
        Field.plain("app", job -> jobs.get(job).app()),
        Field.plain("start", job -> Dates.iso(jobs.get(job).startNs())),
        Field.duration("run_s", job -> jobs.get(job).durationNs()),
        Field.count("nodes", job -> jobs.get(job).nodes()),
        Field.count("spread", job -> nullIfZero(exposure.layout().spread(job))),
        Field.count("events", job -> exposure.met(job).events()),
        Field.count("on_hosts", job -> ifPlaced(exposure, job, exposure.met(job).onHosts())),
        Field.count("on_routes", job -> ifPlaced(exposure, job, exposure.met(job).onRoutes())),
        Field.count("unplaced", job -> exposure.met(job).unplaced()));
  }

  private static @Nullable Integer nullIfZero(int count) {
    return count == 0 ? null : count;
  }

  private static @Nullable Long ifPlaced(Exposure exposure, int job, long events) {
    return exposure.layout().schedule().hasHosts(job) ? events : null;
  }

  /** One column in a table, and three elsewhere. */
  private static <T> List<Field<T>> ratio(
      String name, Function<T, @Nullable Ratio> ratio, Format format) {
    Function<T, Optional<Ratio>> known = row -> Optional.ofNullable(ratio.apply(row));
    return format == Format.TABLE
        ? List.of(Field.plain(name, row -> known.apply(row).map(Ratio::text).orElse(null)))
        : List.of(
            Field.plain(name, row -> known.apply(row).map(Ratio::value).orElse(null)),
            Field.plain(name + "_low", row -> known.apply(row).map(Ratio::low).orElse(null)),
            Field.plain(name + "_high", row -> known.apply(row).map(Ratio::high).orElse(null)));
  }
}
