package weft.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AlgorithmTest {
  private static final int MOST_MEMBERS = 33;

  @Test
  void everySendHasItsReceiveInTheSameRound() {
    for (Algorithm algorithm : Algorithm.values()) {
      for (int n = 2; n <= MOST_MEMBERS; n++) {
        for (int k = 0; k < algorithm.rounds(n); k++) {
          for (int self = 0; self < n; self++) {
            Algorithm.Round round = algorithm.round(n, self, k, 1);
            boolean matched =
                (round.to() < 0 || algorithm.round(n, round.to(), k, 1).from() == self)
                    && (round.from() < 0 || algorithm.round(n, round.from(), k, 1).to() == self);
            assertThat(matched).as("%s of %d, round %d", algorithm, n, k).isTrue();
          }
        }
      }
    }
  }

  @Test
  void eachMemberHearsFromThoseThatTheStandardSays() {
    for (int n = 2; n <= MOST_MEMBERS; n++) {
      int all = n;
      for (String name :
          List.of("MPI_Barrier", "MPI_Iallreduce", "MPI_Allgather", "MPI_Alltoall")) {
        assertThat(heard(name, n, 8)).allMatch(from -> from.cardinality() == all);
        assertThat(heard(name, n, 1 << 20)).allMatch(from -> from.cardinality() == all);
      }
      assertThat(heard("MPI_Bcast", n, 1 << 20)).allMatch(from -> from.get(0));
      assertThat(heard("MPI_Scatter", n, 8)).allMatch(from -> from.get(0));
      assertThat(heard("MPI_Reduce", n, 8).get(0).cardinality()).isEqualTo(n);
      assertThat(heard("MPI_Scan", n, 8).stream().map(BitSet::cardinality))
          .containsExactlyElementsOf(IntStream.rangeClosed(1, n).boxed().toList());
    }
  }

  @Test
  void theRootSendsEachBlockOnce() {
    for (int n = 2; n <= MOST_MEMBERS; n++) {
      assertThat(sentByRoot(Algorithm.SCATTER, n, 100)).isEqualTo(100L * (n - 1));
      assertThat(sentByRoot(Algorithm.ALLGATHER, n, 100)).isEqualTo(100L * (n - 1));
      assertThat(sentByRoot(Algorithm.RING, n, 100L * n)).isEqualTo(200L * (n - 1));
    }
    assertThat(sentByRoot(Algorithm.HALVING, 128, 12_800)).isEqualTo(200L * 127);
  }

  private static long sentByRoot(Algorithm algorithm, int n, long bytes) {
    return IntStream.range(0, algorithm.rounds(n))
        .mapToLong(k -> algorithm.round(n, 0, k, bytes).bytes())
        .sum();
  }

  private static List<BitSet> heard(String call, int n, long bytes) {
    Algorithm algorithm = Algorithm.of(call, n, bytes).orElseThrow();
    List<BitSet> heard =
        IntStream.range(0, n).mapToObj(self -> BitSet.valueOf(new long[] {1L << self})).toList();
    for (int k = 0; k < algorithm.rounds(n); k++) {
      List<BitSet> before = heard.stream().map(set -> (BitSet) set.clone()).toList();
      for (int self = 0; self < n; self++) {
        int from = algorithm.round(n, self, k, bytes).from();
        heard.get(self).or(before.get(from < 0 ? self : from));
      }
    }
    return heard;
  }
}
