package weft.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The commands that {@code weft demo} shows.
 *
 * @param examples the bundled inputs
 * @param folder gets all that the commands write
 * @param run the example job's, which is made before the stops that read it
 */
record Tour(Path examples, Path folder, Path run) {
  enum Stop {
    RECORD("Record a job: a halo exchange on four ranks, one of them slow"),
    DIAGNOSE("Ask what cost that job its time"),
    CAPTURE("Read MPI traffic off the wire: a RoCE capture of eight ranks"),
    SCALE("Predict 4,096 ranks from synthetic runs of up to 128"),
    SIMULATE("Simulate what checkpoints do to a solver on 128 hosts, and what helps"),
    LOGS("Find the failing link and the aggressor in two weeks of a synthetic site");

    final String title;

    Stop(String title) {
      this.title = title;
    }

    boolean readsRun() {
      return this == RECORD || this == DIAGNOSE;
    }
  }

  /** A command, of whose output so many lines are shown. */
  record Step(int lines, List<String> arguments) {}

  Path jobReport() {
    return folder.resolve("halo.html");
  }

  Path siteReport() {
    return folder.resolve("site.html");
  }

  List<Step> steps(Stop stop) {
    Path scenario = examples.resolve("scenarios/checkpoint.toml");
    Path site = folder.resolve("site");
    return switch (stop) {
      case RECORD -> List.of(step(13, "tally", run), step(0, "report", run, "-o", jobReport()));
      case DIAGNOSE -> List.of(step(30, "diagnose", run));
      case CAPTURE -> List.of(step(10, "phases", examples.resolve("tour/roce.pcap.gz")));
      case SCALE ->
          List.of(
              step(
                  12, "model", examples.resolve("tour/synthetic-scaling.csv"), "--predict=p=4096"));
      case SIMULATE ->
          List.of(
              step(10, "interference", scenario, "--intervals=10us,200us,1ms", "--seeds=2"),
              step(10, "advise", scenario, "--only=throttling,lane", "--seeds=2"));
      case LOGS ->
          List.of(
              step(2, "simulate", "--campaign", "--days=14", "--force", "-o", site),
              step(4, "events", site, "--by=link"),
              step(4, "exposure", site),
              step(9, "predict", "congestion", site),
              step(0, "report", site, "-o", siteReport()));
    };
  }

  private static Step step(int lines, Object... arguments) {
    return new Step(lines, Stream.of(arguments).map(Tour::word).toList());
  }

  /** Paths under the current folder are kept short, and none looks like an option. */
  private static String word(Object argument) {
    if (!(argument instanceof Path path)) {
      return argument.toString();
    }
    Path here = Path.of("").toAbsolutePath();
    Path whole = path.toAbsolutePath();
    String name =
        (whole.startsWith(here) ? whole.subpath(here.getNameCount(), whole.getNameCount()) : whole)
            .toString();
    return name.startsWith("-") ? "./" + name : name;
  }
}
