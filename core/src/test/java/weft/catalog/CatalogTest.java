package weft.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

class CatalogTest {
  @Test
  void takesAnUnknownNameForAPlainCount() {
    Counter counter = Catalog.counter("SwLinkUp,32");
    assertThat(counter.type()).isEqualTo(Counter.Type.WRAPS);
    assertThat(counter.scaled(7)).isEqualByComparingTo("7");
  }

  @Test
  void knowsTheRetryHandlersGauges() {
    assertThat(List.of("rh:trs_in_use", "rh:nid_value", "rh:max_nid_tree_count", "rh:parked_nids"))
        .allMatch(name -> Catalog.counter(name).type() == Counter.Type.GAUGE);
    assertThat(Catalog.counter("rh:cancel_tct_closed").bits()).isEqualTo(32);
  }

  @Test
  @Tag("reference")
  @EnabledIfEnvironmentVariable(named = "WEFT_REFERENCE_DATA", matches = ".+")
  void givesEveryCassiniCounterTheTypeAndWidthOfTheVendorsHeaders() throws IOException {
    Path file = Path.of(System.getenv("WEFT_REFERENCE_DATA"), "nic/cxi/telemetry-catalog.tsv");
    List<String> lines = Files.readAllLines(file);
    assertThat(lines).hasSize(1 + 1922);
    for (String line : lines.subList(1, lines.size())) {
      String[] fields = line.split("\t", -1);
      Counter counter = Catalog.counter(fields[0]);
      String found = counter.type() == Counter.Type.GAUGE ? "gauge" : "counter " + counter.bits();
      String expected = fields[3].equals("ugauge") ? "gauge" : "counter " + fields[4];
      assertThat(found).as(fields[0]).isEqualTo(expected);
    }
  }
}
