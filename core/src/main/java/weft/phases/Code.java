package weft.phases;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.stream.IntStream;

/**
 * How long it takes, in nats, to describe sends as draws from one unchanging distribution. Two
 * stretches belong to different phases when describing them apart is shorter.
 *
 * <p>A symbol is a sender, a receiver, a size class and a tag. Symbols are drawn within a context,
 * normally their sender, so that it does not matter which rank happens to be running. The length is
 * the entropy of each context's symbols, plus a price for naming them. Not thread-safe.
 */
final class Code {
  /** A total weighs no more than this, since its messages were not really sent in a row. */
  private static final int MAX_WEIGHT = 3;

  /** With more totals of each symbol than this, their number is evidence enough. */
  private static final int FEW_TOTALS = 8;

  /** A tag that a pair keeps for fewer sends than this is a loop counter, and marks no phase. */
  private static final int MIN_TAG_USES = 3;

  private static final double[] LOG =
      IntStream.range(0, 1 << 16).mapToDouble(x -> Math.log(Math.max(1, x))).toArray();

  /**
   * @param price in nats, of each symbol and of each context that a stretch uses. It sets how often
   *     a matrix must repeat to count as a phase
   * @param bySender false to have one context, in which it matters who sends
   */
  record Model(double price, boolean bySender) {}

  private record Symbol(long pair, int peers, int sizeClass, int tag, boolean collective) {}

  private final Model model;
  private final int[] symbolOf;
  private final byte[] weightOf;
  private final IntArrayList contextOf = new IntArrayList();
  private final int[] alphabet;
  private final int[] symbolCount;
  private final int[] contextCount;
  private final int[] contextSymbols;

  /** For the sends that {@code indexes} names. Other methods take positions in that array. */
  Code(Sends sends, int[] indexes, Model model) {
    this.model = model;
    symbolOf = new int[indexes.length];
    weightOf = new byte[indexes.length];
    alphabet = new int[model.bySender() ? sends.parties().size() : 1];
    Int2IntOpenHashMap tagSurplus = tagSurplus(sends, indexes);
    Object2IntOpenHashMap<Symbol> symbols = new Object2IntOpenHashMap<>();
    for (int at = 0; at < indexes.length; at++) {
      Send send = sends.get(indexes[at]);
      int tag = tagSurplus.get(send.tag()) >= 0 ? send.tag() : Integer.MIN_VALUE;

      int peers = send.dst() == Send.GROUP ? send.peers() : 1;
      Symbol symbol = new Symbol(send.pair(), peers, send.sizeClass(), tag, send.collective());
      symbolOf[at] = symbols.computeIfAbsent(symbol, unseen -> newSymbol(send));
    }
    int maxWeight = indexes.length <= (long) FEW_TOTALS * symbols.size() ? MAX_WEIGHT : 1;
    for (int at = 0; at < indexes.length; at++) {
      Send send = sends.get(indexes[at]);
      weightOf[at] = (byte) (send.lastNs() > send.timeNs() ? 1 : Math.min(send.count(), maxWeight));
    }
    symbolCount = new int[symbols.size()];
    contextCount = new int[alphabet.length];
    contextSymbols = new int[alphabet.length];
  }

  double length(int[] positions, int from, int to) {
    double length = 0;
    for (int i = from; i < to; i++) {
      length += add(positions[i]);
    }
    forget(positions, from, to);
    return length;
  }

  /** Element k is the length of the first k sends plus that of the rest. */
  double[] lengthsIfCut(int[] positions, int from, int to) {
    double[] lengths = new double[to - from + 1];
    for (int i = from; i < to; i++) {
      lengths[i - from + 1] = lengths[i - from] + add(positions[i]);
    }
    forget(positions, from, to);
    double rest = 0;
    for (int i = to - 1; i >= from; i--) {
      rest += add(positions[i]);
      lengths[i - from] += rest;
    }
    forget(positions, from, to);
    return lengths;
  }

  private double add(int position) {
    int symbol = symbolOf[position];
    int context = contextOf.getInt(symbol);
    int weight = weightOf[position];
    double more = growth(contextCount[context], weight) - growth(symbolCount[symbol], weight);
    if (symbolCount[symbol] == 0) {
      // The logarithms add up to that of the number of ways to choose the symbols in use.
      int used = contextSymbols[context]++;
      more += log(alphabet[context] - used) - log(used + 1);
      more += used == 0 ? 2 * model.price() : model.price();
    }
    symbolCount[symbol] += weight;
    contextCount[context] += weight;
    return more;
  }

  private void forget(int[] positions, int from, int to) {
    for (int i = from; i < to; i++) {
      int symbol = symbolOf[positions[i]];
      symbolCount[symbol] = 0;
      contextCount[contextOf.getInt(symbol)] = 0;
      contextSymbols[contextOf.getInt(symbol)] = 0;
    }
  }

  private int newSymbol(Send send) {
    int context = model.bySender() ? send.src() : 0;
    alphabet[context]++;
    contextOf.add(context);
    return contextOf.size() - 1;
  }

  /** How much {@code count * log(count)} grows. */
  private static double growth(int count, int weight) {
    return (count + weight) * log(count + weight) - count * log(count);
  }

  private static double log(int x) {
    return x < LOG.length ? LOG[x] : Math.log(x);
  }

  /** For each tag, how many more uses it has than it needs for the times that a pair took it up. */
  private static Int2IntOpenHashMap tagSurplus(Sends sends, int[] indexes) {
    Int2IntOpenHashMap surplus = new Int2IntOpenHashMap();
    Long2IntOpenHashMap lastTag = new Long2IntOpenHashMap();
    lastTag.defaultReturnValue(Integer.MIN_VALUE);
    for (int index : indexes) {
      Send send = sends.get(index);
      boolean takenUp = lastTag.put(send.pair(), send.tag()) != send.tag();
      surplus.addTo(send.tag(), takenUp ? 1 - MIN_TAG_USES : 1);
    }
    return surplus;
  }
}
