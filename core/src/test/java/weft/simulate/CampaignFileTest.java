package weft.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.campaign.Plan;

class CampaignFileTest {
  @TempDir Path folder;

  @Test
  void takesEveryKey() throws IOException {
    Plan plan =
        read(
            """
            fabric = "fat-tree:radix=8,pods=2"
            Seed = 5
            start = 2024-12-30
            days = 9
            apps = 4
            users = 3
            load = "50%"
            servers = 2
            """);

    assertThat(plan)
        .isEqualTo(new Plan(plan.fabric(), 5, LocalDate.of(2024, 12, 30), 9, 4, 3, 0.5, 2));
    assertThat(plan.serverHosts()).containsExactly("node30", "node31");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dayz = 3                            | c.toml:1: campaign: unknown key 'dayz'
          days = 0                            | c.toml:1: days: 0 is outside 1 to 731
          load = 70                           | c.toml:1: load: choose a share
          start = "soon"                      | c.toml:1: start: 'soon' is not a day
          fabric = "fat-tree:radix=4,pods=2"  | needs 16 hosts besides its servers
          """)
  void namesAMistake(String text, String message) {
    assertThatThrownBy(() -> read(text)).hasMessageContaining(message);
  }

  private Plan read(String text) throws IOException {
    return CampaignFile.read(Files.writeString(folder.resolve("c.toml"), text), null).plan();
  }
}
