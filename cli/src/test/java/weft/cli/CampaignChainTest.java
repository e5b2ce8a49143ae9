package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a synthetic site's files to what was planted in them, through the command line. */
class CampaignChainTest {
  private static final String MOMENT = "2025-03-08T14:00:00";

  private static Path site;
  private static Map<String, String> planted;

  /** Of each job: id, cluster, user, name, submit, start, end, state, nodes, hosts. */
  private static List<String[]> accounting;

  @TempDir Path folder;

  @BeforeAll
  static void simulate(@TempDir Path shared) throws IOException {
    site = shared.resolve("site");
    planted =
        weft("simulate", "--campaign", "--seed=3", "--days=7", "-o", site, "--format=csv")
            .csv()
            .get(0);
    accounting =
        Files.readAllLines(site.resolve("jobs.sacct")).stream()
            .skip(1)
            .map(line -> line.split("\\|", -1))
            .toList();
  }

  @Test
  void theAggressorRanksFirst() {
    assertThat(weft("exposure", site, "--format=csv").csv().get(0))
        .containsEntry("app", planted.get("aggressor"));
  }

  @Test
  void theBadLinkRanksFirstAndNoFileIsInTheWay() {
    String link = weft("events", site, "--by=link", "--strict").succeeded().out().split("\n", 3)[1];

    assertThat(link).contains(String.valueOf(planted.get("bad_link")).split(" - ", -1));
  }

  @Test
  void aSavedModelAnswersForTheQueue() {
    Path model = folder.resolve("site.model");

    List<Map<String, String>> scores =
        weft("predict", "congestion", site, "-o", model, "--format=csv").csv();
    List<Map<String, String>> risks = weft("predict", "apply", model, site, "--format=csv").csv();

    assertThat(Double.valueOf(scores.get(0).get("pr_auc")))
        .isGreaterThan(Double.valueOf(scores.get(2).get("pr_auc")));
    assertThat(risks.stream().map(risk -> risk.get("id")))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            accounting.stream()
                .filter(job -> job[7].equals("PENDING"))
                .map(job -> job[0])
                .toList());
  }

  @Test
  void aDraftHoldsTheJobsOfItsMomentAndCanBeSimulated() {
    Path draft = folder.resolve("moment.toml");
    weft("scenario", site, "--at", MOMENT, "--servers", planted.get("servers"), "-o", draft)
        .succeeded();

    Stream<String> simulated =
        weft("simulate", draft, "--format=csv").csv().stream()
            .filter(job -> "pairs".equals(job.get("pattern")))
            .map(job -> job.get("job") + " " + job.get("ranks"));

    assertThat(simulated)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            accounting.stream()
                .filter(job -> job[5].compareTo(MOMENT) <= 0 && job[6].compareTo(MOMENT) > 0)
                .map(job -> job[3] + "-" + job[0] + " " + job[8])
                .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "2, simulate --campaign, -o DIR",
    "2, simulate --campaign -o SITE --days 0, 1 to 731",
    "2, simulate --days 3, add --campaign",
    "1, simulate --campaign -o SITE, --force",
    "2, scenario SITE --servers node431, --at",
    "2, scenario SITE --at 2025-03-08 --servers node[1, bracket"
  })
  void namesTheCauseOfAFailure(int status, String line, String cause) {
    Outcome outcome =
        weft(Stream.of(line.split(" ", -1)).map(word -> word.replace("SITE", site + "")).toList());

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.err()).hasLineCount(1).contains(cause);
  }
}
