package weft.scaling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NamesTest {
  @Test
  void aPointMayBeTypedInAnotherCaseAndCallTheScaleP() {
    Parameters parameters =
        Parameters.of(List.of(Point.parse("nodes=1,N=5"), Point.parse("nodes=2,N=5")), Set.of());

    assertThat(parameters.spelled(Point.parse("p=8,n=5"))).hasToString("nodes=8,N=5");
    assertThat(parameters.spelled(Point.parse("Nodes=8"))).hasToString("nodes=8");
    assertThat(parameters.spelled(Point.parse("nodes=8,p=9"))).hasToString("nodes=8,p=9");
  }

  @Test
  void aLongCallPathKeepsItsInnermostFunctions() {
    String path =
        "solver-2.0->int main(int, char**)->void TimeIncrement(Domain&)->void Exchange(int)->MPI_Wait";

    assertThat(new SeriesName(path, "time").shortCallpath())
        .isEqualTo("...->int main->void TimeIncrement->void Exchange->MPI_Wait");
    assertThat(new SeriesName("tau->f(int)", "time").shortCallpath()).isEqualTo("tau->f(int)");
  }
}
