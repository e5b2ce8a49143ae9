package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weft.cli.Commands.weft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.campaign.Plan;
import weft.campaign.SiteFiles;
import weft.campaign.Truth;
import weft.fabric.FatTree;

class ExposureCommandTest {
  @TempDir Path folder;
  private Path jobs;
  private Path events;

  @BeforeEach
  void writeFiles() throws IOException {
    jobs =
        Files.writeString(
            folder.resolve("jobs.csv"),
            """
            job,user,app,start,end,nodelist
            1,ann,lulesh,2025-06-17 10:00,2025-06-17 11:00,n[1-2]
            2,bob,milc,2025-06-17 10:30,2025-06-17 12:00,n3
            """);
    events =
        Files.writeString(
            folder.resolve("events.csv"),
            """
            time,node,type
            2025-06-17 10:45,n2,link-down
            2025-06-17 11:30,n2,link-down
            2025-06-17 11:30,,link-down
            """);
  }

  @Test
  void ranksThePlantedAggressorOfACampaignFirstAndShowsItsCost() {
    Path site = folder.resolve("site");
    Truth truth = SiteFiles.write(Plan.usual(FatTree.parse(Plan.FABRIC)).with(3, 10), site, false);

    Map<String, String> first = weft("exposure", site, "--format=csv").csv().get(0);
    assertThat(first.get("app")).isEqualTo(truth.aggressor().name());
    assertThat(first.get("verdict")).startsWith("goes with it");
    Outcome cost = weft("exposure", site, "--cost", "--format=csv");
    assertThat(Double.parseDouble(cost.csv().get(0).get("ratio_low"))).isGreaterThan(1);
    assertThat(cost.err()).contains("association");
  }

  @Test
  void listsWhatEachJobMet() {
    Outcome outcome =
        weft("exposure", jobs, events, "--by=job", "--type=link-down", "--format=csv");

    assertThat(outcome.succeeded().out().lines())
        .containsExactly(
            "job,user_name,app,start,run_s,nodes,spread,events,on_hosts,on_routes,unplaced",
            "1,ann,lulesh,2025-06-17T10:00:00Z,3600,2,,1,1,0,0",
            "2,bob,milc,2025-06-17T10:30:00Z,5400,1,,1,0,0,1");
    assertThat(outcome.err()).isEmpty();
  }

  @Test
  void givesAnIncreaseToTheJobsThatRunAtTheLaterSnapshotAndSaysSo() throws IOException {
    String snapshot =
        """
        Errors for "n1 mlx5_0"
           GUID 0x11 port 1: [PortXmitWait == %d]
        Errors for "n3 mlx5_0"
           GUID 0x33 port 1: [PortXmitWait == %<d]
        """;
    Files.writeString(folder.resolve("errors-2025-06-17T10:40.txt"), snapshot.formatted(100));
    Files.writeString(folder.resolve("errors-2025-06-17T11:40.txt"), snapshot.formatted(900));
    Outcome outcome = weft("exposure", folder, "--by=job", "--format=csv");

    assertThat(outcome.csv()).extracting(job -> job.get("on_hosts")).containsExactly("0", "1");
    assertThat(outcome.err()).contains("dated at the later snapshot");
  }

  @Test
  void saysWhatTheInputLacks() {
    assertThat(weft("exposure", events).err()).hasLineCount(1).contains("sacct");
    assertThat(weft("exposure", jobs).err()).hasLineCount(1).contains("no events");
    assertThat(weft("exposure", jobs, events).succeeded().err())
        .contains("no congestion or throttle events; --type chooses among link-down");
    assertThat(weft("exposure", jobs, "--cost", "--by=user").status()).isEqualTo(2);
  }
}
