package weft.replay;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import weft.replay.Collective.Member;

/** A collective under way. Each member begins a round when it has finished the one before. */
final class Rounds {
  private static final int ABSENT = -1;

  private final Collective collective;
  private final Transport transport;
  private final long eagerBytes;
  private final Consumer<Member> whenDone;

  // By position: its round, and what it still awaits in that.
  private final int[] round;
  private final int[] open;

  /** Messages for a round that their receiver has not begun. */
  private final LongSet early = new LongOpenHashSet(0);

  /** The same for long messages, which move once it has. */
  private final Map<Long, Runnable> announced = new HashMap<>();

  private int entered;

  /** What the answerer sends once it has received. */
  private Runnable answer = () -> {};

  Rounds(Collective collective, Transport transport, long eagerBytes, Consumer<Member> whenDone) {
    this.collective = collective;
    this.transport = transport;
    this.eagerBytes = eagerBytes;
    this.whenDone = whenDone;
    round = new int[collective.members().size()];
    open = new int[round.length];
    Arrays.fill(round, ABSENT);
  }

  /** Returns whether all members have now entered. */
  boolean enter(int position) {
    boolean all = ++entered == round.length;
    if (collective.algorithm() != null) {
      goOn(position, collective.algorithm());
    } else if (all) {
      collective.members().forEach(whenDone);
    }
    return all;
  }

  private void goOn(int self, Algorithm algorithm) {
    while (open[self] == 0) {
      int number = ++round[self];
      if (number == collective.rounds()) {
        whenDone.accept(collective.members().get(self));
        return;
      }
      Algorithm.Round next = algorithm.round(round.length, self, number, collective.bytes());
      if (next.from() != Algorithm.NOBODY && !early.remove(key(self, number))) {
        open[self]++;
      }
      if (self == collective.answerer() && open[self] > 0) {
        answer = () -> send(self, next, number, algorithm);
      } else if (next.to() != Algorithm.NOBODY) {
        send(self, next, number, algorithm);
      }
      Runnable fetch = announced.remove(key(self, number));
      if (fetch != null) {
        fetch.run();
      }
    }
  }

  private void send(int self, Algorithm.Round next, int number, Algorithm algorithm) {
    int from = collective.members().get(self).post().rank;
    int to = collective.members().get(next.to()).post().rank;
    Runnable arrive =
        () -> {
          if (round[next.to()] == number) {
            if (next.to() == collective.answerer()) {
              answer.run();
            }
            settle(next.to(), algorithm);
          } else {
            early.add(key(next.to(), number));
          }
        };
    if (next.bytes() <= eagerBytes) {
      transport.send(from, to, next.bytes(), arrive);
    } else {
      open[self]++;
      Runnable sent = () -> settle(self, algorithm);
      Runnable fetch = () -> transport.fetch(from, to, next.bytes(), () -> {}, sent, arrive);
      transport.announce(
          from,
          to,
          () -> {
            if (round[next.to()] == number) {
              fetch.run();
            } else {
              announced.put(key(next.to(), number), fetch);
            }
          });
    }
  }

  private void settle(int position, Algorithm algorithm) {
    open[position]--;
    goOn(position, algorithm);
  }

  private static long key(int position, int number) {
    return (long) position << Integer.SIZE | number;
  }
}
