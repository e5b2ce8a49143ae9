package weft.phases;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Settles the sends at a boundary that fit both phases, as when a ring's last rank goes on sending
 * to rank 0 in a gather. A loop sends equally often on each of its pairs, so each rank's cut moves
 * to where its counts come out even.
 */
final class Balancer {
  /** One side of a boundary. */
  private final class Side {
    private final Long2LongOpenHashMap counts = new Long2LongOpenHashMap();
    private final Int2ObjectOpenHashMap<IntArrayList> bySender = new Int2ObjectOpenHashMap<>();
    private final Piece piece;
    private final long level;
    private final double weight;

    Side(Piece piece, boolean weighted) {
      this.piece = piece;
      level = piece.matrix().level();
      for (int index : piece.indexes()) {
        Send send = sends.get(index);
        counts.addTo(send.pair(), send.count());
        bySender.computeIfAbsent(send.src(), src -> new IntArrayList()).add(index);
      }
      // With more pairs to a sender, it is less likely that the level itself is off.
      weight = weighted ? (double) counts.size() / bySender.size() : 1;
    }

    /** Changes a pair's count, and gives the change in unevenness. */
    double change(Send send, int sign) {
      long before = counts.addTo(send.pair(), sign * send.count());

      return weight * (distance(before + sign * send.count()) - distance(before));
    }

    private long distance(long count) {
      long single = Math.min(count, Math.abs(count - level));
      boolean mayDouble = piece.form().is(Pattern.STENCIL) || piece.form().is(Pattern.IRREGULAR);
      return mayDouble ? Math.min(single, Math.abs(count - 2 * level)) : single;
    }

    /** A rank that has sends here gains no new pair. */
    boolean takes(Send send) {
      return (counts.containsKey(send.pair()) || !bySender.containsKey(send.src()))
          && Matrix.isNear((double) send.size(), piece.matrix().meanSize());
    }
  }

  private final Sends sends;
  private final Joiner joiner;

  Balancer(Sends sends, Joiner joiner) {
    this.sends = sends;
    this.joiner = joiner;
  }

  /** First makes the moves that suit both sides, so that no phase borrows what another owes it. */
  List<Piece> balance(List<Piece> pieces) {
    return balance(balance(pieces, false), true);
  }

  private List<Piece> balance(List<Piece> pieces, boolean weighted) {
    List<Piece> all = new ArrayList<>(pieces);
    for (int i = 1; i < all.size(); i++) {
      Piece first = all.get(i - 1);
      Piece second = all.get(i);
      if (first.matrix().level() == 0 || second.matrix().level() == 0) {
        continue;
      }
      IntOpenHashSet moved = moves(new Side(first, weighted), new Side(second, weighted));
      int[] before = exchange(first, second, moved);
      int[] after = exchange(second, first, moved);
      if (!moved.isEmpty() && before.length > 0 && after.length > 0) {
        all.set(i - 1, joiner.piece(before));
        all.set(i, joiner.piece(after));
      }
    }
    return all;
  }

  private IntOpenHashSet moves(Side first, Side second) {
    IntOpenHashSet moved = new IntOpenHashSet();
    IntOpenHashSet movedSenders = new IntOpenHashSet();
    for (IntArrayList own : first.bySender.values()) {
      int[] lastFirst =
          IntStream.range(0, own.size()).map(k -> own.getInt(own.size() - 1 - k)).toArray();
      IntStream.of(worthMoving(lastFirst, first, second)).forEach(moved::add);
    }
    moved.intStream().forEach(index -> movedSenders.add(sends.get(index).src()));
    for (IntArrayList own : second.bySender.values()) {
      if (!movedSenders.contains(sends.get(own.getInt(0)).src())) {
        IntStream.of(worthMoving(own.toIntArray(), second, first)).forEach(moved::add);
      }
    }
    return moved;
  }

  /** The start of one rank's sends, listed from the boundary outwards, that evens most out. */
  private int[] worthMoving(int[] own, Side from, Side to) {
    int tried = 0;
    int best = 0;
    double change = 0;
    double least = -0.5;
    while (tried < own.length && to.takes(sends.get(own[tried]))) {
      Send send = sends.get(own[tried++]);
      change += from.change(send, -1) + to.change(send, 1);
      if (change < least) {
        least = change - 0.5;
        best = tried;
      }
    }
    for (int k = 0; k < tried; k++) {
      from.change(sends.get(own[k]), 1);
      to.change(sends.get(own[k]), -1);
    }
    return IntStream.of(own).limit(best).toArray();
  }

  private static int[] exchange(Piece piece, Piece other, IntOpenHashSet moved) {
    return IntStream.concat(
            IntStream.of(piece.indexes()).filter(index -> !moved.contains(index)),
            IntStream.of(other.indexes()).filter(moved::contains))
        .sorted()
        .toArray();
  }
}
