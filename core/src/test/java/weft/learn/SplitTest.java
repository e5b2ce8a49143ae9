package weft.learn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weft.learn.Split.Fold;

class SplitTest {
  private static final BitSet NO_LABELS = new BitSet();

  @Test
  void trainsOnTheFirstSeventyPercentOfEachSeriesWhateverTheOrderOfRows() {
    // Rows 0 to 9 are one system, with the latest row first; 10 to 29 another, all of them later.
    Split split =
        Split.byTime(row -> row < 10 ? -row : row)
            .within(new Feature.Categories("system", 30, row -> row < 10 ? "a" : "b"));

    assertThat(split.outer(rows(30), NO_LABELS).get(0).test())
        .containsExactly(0, 1, 2, 24, 25, 26, 27, 28, 29);
  }

  @Test
  void keepsRowsOfOneTimeTogether() {
    assertThat(Split.byTime(row -> row / 4).outer(rows(12), NO_LABELS).get(0).test())
        .containsExactly(8, 9, 10, 11);
    assertThat(Split.byTime(row -> 5).outer(rows(12), NO_LABELS)).isEmpty();
  }

  @Test
  void testsEachRowOnceInFiveFoldsThatShareThePositives() {
    BitSet labels = new BitSet();
    labels.set(0, 10);

    List<Fold> folds = Split.folds().outer(rows(100), labels);

    assertThat(folds.stream().flatMapToInt(fold -> Arrays.stream(fold.test())).sorted().toArray())
        .isEqualTo(rows(100));
    assertThat(folds)
        .map(fold -> Arrays.stream(fold.test()).filter(labels::get).count())
        .containsExactly(2L, 2L, 2L, 2L, 2L);
  }

  @Property(tries = 30, seed = "6")
  void neverSplitsAGroup(@ForAll long seed, @ForAll boolean byTime) {
    int[] groups = new Random(seed).ints(200, 0, 60).toArray();
    Split split =
        (byTime ? Split.byTime(row -> row) : Split.folds())
            .within(new Feature.Categories("system", 200, row -> "s" + row % 3))
            .grouped(new Feature.Categories("job", 200, row -> "j" + groups[row]));

    for (List<Fold> folds :
        List.of(split.outer(rows(200), NO_LABELS), split.inner(rows(200), NO_LABELS))) {
      assertThat(folds)
          .isNotEmpty()
          .allSatisfy(
              fold ->
                  assertThat(Arrays.stream(fold.train()).map(row -> groups[row]).toArray())
                      .doesNotContain(
                          Arrays.stream(fold.test()).map(row -> groups[row]).toArray()));
    }
  }

  private static int[] rows(int count) {
    return IntStream.range(0, count).toArray();
  }
}
