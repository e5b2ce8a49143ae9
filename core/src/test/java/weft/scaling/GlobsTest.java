package weft.scaling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class GlobsTest {
  @Test
  void findsThePiecesBetweenStarsInOrder() {
    assertThat(Globs.ofCallpaths(List.of("M*_*.*e")))
        .accepts("main->M_.e", "M__a.b.e->x")
        .rejects("M._e", "M_.ex", "xM_.e");
  }

  @Test
  void triesNoEndlessWaysToPlaceManyStars() {
    Predicate<String> glob = Globs.ofCallpaths(List.of("*a".repeat(20) + "*b"));

    assertThat(glob).rejects("a".repeat(200)).accepts("a".repeat(200) + "b");
  }
}
