package weft.replay;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One collective operation of several ranks.
 *
 * @param id counts the collectives of a trace
 * @param algorithm null if its messages are unknown, so that its members only meet
 * @param bytes what a member gives to one peer
 * @param members by position, counted from the root
 * @param answerer the position that sends only once it has received, or {@link Algorithm#NOBODY}
 */
record Collective(
    int id, @Nullable Algorithm algorithm, long bytes, List<Member> members, int answerer) {
  /**
   * @param done the same as {@code post} if it blocks; null if it does not wait, as far as is known
   */
  record Member(Call post, @Nullable Call done) {}

  boolean receivesAt(int position) {
    return algorithm != null
        && IntStream.range(0, rounds())
            .anyMatch(
                round ->
                    algorithm.round(members.size(), position, round, bytes).from()
                        != Algorithm.NOBODY);
  }

  int rounds() {
    return algorithm == null ? 0 : algorithm.rounds(members.size());
  }
}
