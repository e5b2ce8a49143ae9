package weft.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import weft.table.TimeRange;

class LineupTest {
  @Property(tries = 50, seed = "1")
  void takesWhatAComparisonOfAllPairsTakes(@ForAll long seed) {
    Random random = new Random(seed);
    Lineup lineup = new Lineup();
    List<TimeRange> taken = new ArrayList<>();

    for (int each = 0; each < 200; each++) {
      long startNs = 2L * random.nextInt(1000);
      TimeRange next =
          new TimeRange(startNs, startNs + 2 + 2L * random.nextInt(1 << random.nextInt(9)));
      boolean free = taken.stream().noneMatch(other -> Lineup.sideBySide(next, other));

      assertThat(lineup.add(next)).isEqualTo(free);
      if (free) {
        taken.add(next);
      }
    }
  }
}
