package weft.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankSetTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"0,4-7|0,4-7", "7, 4 - 6 ,0,|0,4-7", "1 2 3|1-3", "0-9,2-3,10|0-10", "007|7"})
  void writesTypedListsInOneWay(String typed, String canonical) {
    assertThat(RankSet.parse(typed)).hasToString(canonical);
  }

  @ParameterizedTest
  @CsvSource({"'', names no rank", "7-4, write 4-7", "-1, not a rank", "3000000000, too large"})
  void namesWhatIsWrong(String typed, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RankSet.parse(typed))
        .withMessageContaining(cause);
  }

  @Test
  void holdsEveryPossibleRank() {
    RankSet all = RankSet.parse("5,0-2147483647");
    assertThat(all.size()).isEqualTo(1L << 31);
    assertThat(all.contains(Integer.MAX_VALUE)).isTrue();
  }

  @Test
  void shortensALongListForASentence() {
    assertThat(RankSet.of(List.of(3)).describe(2)).isEqualTo("rank 3");
    assertThat(RankSet.parse("0,2-3,5-7,9").describe(2)).isEqualTo("ranks 0,2-3 and 4 more");
  }

  @Property(tries = 200, seed = "1")
  void readsItsOwnTextBackAsTheSameRanks(
      @ForAll @Size(min = 1, max = 30) Set<@IntRange(max = 40) Integer> ranks) {
    RankSet set = RankSet.parse(RankSet.of(ranks).toString());
    assertThat(set.size()).isEqualTo(ranks.size());
    for (int rank = -1; rank <= 41; rank++) {
      assertThat(set.contains(rank)).isEqualTo(ranks.contains(rank));
    }
  }

  @Test
  void sortsHostsByTheNumbersInTheirNames() {
    assertThat(Stream.of("n10", "n9-b", "login", "n0", "n009", "n").sorted(HostNames.ORDER))
        .containsExactly("login", "n", "n0", "n009", "n9-b", "n10");
  }
}
