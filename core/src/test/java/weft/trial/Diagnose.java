package weft.trial;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import weft.diagnose.Diagnosis;
import weft.diagnose.rule.Finding;
import weft.run.Dataset;

/**
 * {@code Diagnose OUT CASE...} diagnoses cases in one JVM, and prints a line for each. It writes
 * {@code OUT/NAME/diagnosis.json} and a copy of the truth, for {@link Score}.
 */
public final class Diagnose {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Diagnose() {}

  public static void main(String[] arguments) throws IOException {
    for (String name : List.of(arguments).subList(1, arguments.length)) {
      Path folder = Path.of(name);
      Path out = Files.createDirectories(Path.of(arguments[0]).resolve(folder.getFileName()));
      List<Finding> findings = findings(folder);
      JSON.writeValue(
          out.resolve("diagnosis.json").toFile(),
          Map.of("findings", findings.stream().map(Diagnose::json).toList()));
      String truth = Files.readString(folder.resolve("truth.json"));
      Files.writeString(out.resolve("truth.json"), truth);
      Outcome outcome = Outcome.read(out);
      boolean waitMissed =
          outcome.hasWait() && !(outcome.measuresWait() && outcome.blamesRightly());
      System.out.printf(
          Locale.ROOT,
          "%s %s: %s %.4f s; found %s%n",
          !outcome.isRight() ? "WRONG" : waitMissed ? "WAIT " : "right",
          folder.getFileName(),
          outcome.planted(),
          JSON.readTree(truth).path(outcome.hasWait() ? "wait_s" : "lost_s").asDouble(),
          findings.stream().map(Diagnose::brief).toList());
    }
  }

  private static List<Finding> findings(Path folder) {
    Path before = folder.resolve("baseline.weft");
    try (Dataset data = Dataset.open(folder.resolve("job.weft"));
        Dataset baseline = Files.exists(before) ? Dataset.open(before) : null) {
      return Diagnosis.of(data, baseline).stream().flatMap(one -> one.findings().stream()).toList();
    }
  }

  private static Map<String, Object> json(Finding finding) {
    return Map.of(
        "cause", finding.cause().label(),
        "lost_s", finding.lostNs() / 1e9,
        "ranks", finding.ranks(),
        "hosts", finding.hosts(),
        "evidence", finding.evidence(),
        "advice", finding.advice());
  }

  private static String brief(Finding finding) {
    return String.format(
        Locale.ROOT,
        "%s %.4f s %s",
        finding.cause().label(),
        finding.lostNs() / 1e9,
        finding.ranks());
  }
}
