package weft.source.log;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.source.log.Syntax.Ahead;
import weft.source.log.Syntax.Anchor;
import weft.source.log.Syntax.Choice;
import weft.source.log.Syntax.Greed;
import weft.source.log.Syntax.Group;
import weft.source.log.Syntax.Node;
import weft.source.log.Syntax.Run;
import weft.source.log.Syntax.Sequence;

/**
 * An instruction of {@link PlainSearch}. Steps are built from the last to the first, so each knows
 * which bytes can come next, and few ever have to be undone.
 */
final class Step {
  /** Stands in a set of bytes for the line's end. */
  static final int END_OF_LINE = Syntax.BYTES;

  static final int TEXT = 0;
  static final int RUN = 1;
  static final int MARK = 2;
  static final int GREEDY = 3;
  static final int LAZY = 4;
  static final int FORK = 5;
  static final int START = 6;
  static final int END = 7;
  static final int AHEAD = 8;
  static final int MATCH = 9;

  static final int NO_BYTE = -1;
  static final int SEVERAL_BYTES = -2;

  private static final boolean[] NO_SET = {};

  final int kind;
  final Step next;

  /** Of a fork, the second way; of a look ahead, what is looked for. */
  final Step other;

  /** By byte: whether a match from here on can begin with it. */
  final boolean[] opens;

  /** The one byte that can, or {@link #NO_BYTE}. */
  final int opener;

  byte[] text = {};

  /** The text's first eight bytes, and ones where it has them. */
  long head;

  long headMask;
  boolean[] members = NO_SET;

  /**
   * The one byte that ends a run, {@link #NO_BYTE} if it takes all, else {@link #SEVERAL_BYTES}.
   */
  int stop;

  int min;
  int max;

  /** Twice a group's number for its start, and one more for its end. */
  int mark;

  private final BitSet first;

  private Step(int kind, @Nullable Step next, @Nullable Step other, BitSet first) {
    this.kind = kind;
    this.next = next == null ? this : next;
    this.other = other == null ? this : other;
    this.first = first;
    opens = table(first);
    opener = first.cardinality() == 1 && !first.get(END_OF_LINE) ? first.nextSetBit(0) : NO_BYTE;
  }

  static Step of(Node expression) {
    BitSet any = new BitSet();
    any.set(0, END_OF_LINE + 1);
    return before(expression, new Step(MATCH, null, null, any));
  }

  private static Step before(Node node, Step next) {
    if (node instanceof Sequence sequence) {
      return before(sequence.parts(), next);
    } else if (node instanceof Choice choice) {
      List<Node> branches = choice.branches();
      Step rest = before(branches.get(branches.size() - 1), next);
      for (int i = branches.size() - 2; i >= 0; i--) {
        Step branch = before(branches.get(i), next);
        rest = new Step(FORK, branch, rest, union(branch.first, rest.first));
      }
      return rest;
    } else if (node instanceof Group group) {
      return mark(2 * group.number(), before(group.body(), mark(2 * group.number() + 1, next)));
    } else if (node instanceof Ahead ahead) {
      Step body = of(ahead.body());
      return new Step(AHEAD, next, body, body.first);
    } else if (node instanceof Run run) {
      return run(run, next);
    } else if (node == Anchor.START) {
      return new Step(START, next, null, next.first);
    }
    BitSet end = new BitSet();
    end.set(END_OF_LINE);
    return new Step(END, next, null, end);
  }

  private static Step before(List<Node> parts, Step last) {
    Step next = last;
    for (int to = parts.size(); to > 0; ) {
      int from = to;
      while (from > 0 && isLiteral(parts.get(from - 1))) {
        from--;
      }
      next = from < to ? text(parts.subList(from, to), next) : before(parts.get(--from), next);
      to = from;
    }
    return next;
  }

  private static boolean isLiteral(Node node) {
    return node instanceof Run run
        && run.min() == 1
        && run.max() == 1
        && run.bytes().cardinality() == 1;
  }

  private static Step text(List<Node> literals, Step next) {
    Step step = new Step(TEXT, next, null, ((Run) literals.get(0)).bytes());
    step.text = new byte[literals.size()];
    for (int i = 0; i < literals.size(); i++) {
      step.text[i] = (byte) ((Run) literals.get(i)).bytes().nextSetBit(0);
    }
    step.head = Scan.eight(Arrays.copyOf(step.text, Long.BYTES), 0);
    step.headMask = -1L >>> (Byte.SIZE * Math.max(0, Long.BYTES - step.text.length));
    return step;
  }

  private static Step mark(int mark, Step next) {
    Step step = new Step(MARK, next, null, next.first);
    step.mark = mark;
    return step;
  }

  private static Step run(Run run, Step next) {
    BitSet bytes = run.bytes();
    // A run that nothing after it can begin with has only one length that may do.
    boolean settled =
        run.greed() == Greed.POSSESSIVE || run.min() == run.max() || !bytes.intersects(next.first);
    int kind = settled ? RUN : run.greed() == Greed.LAZY ? LAZY : GREEDY;
    Step step = new Step(kind, next, null, run.min() > 0 ? bytes : union(bytes, next.first));
    step.members = table(bytes);
    int outside = Syntax.BYTES - bytes.cardinality();
    step.stop = outside == 0 ? NO_BYTE : outside == 1 ? bytes.nextClearBit(0) : SEVERAL_BYTES;
    step.min = run.min();
    step.max = run.max();
    return step;
  }

  private static BitSet union(BitSet a, BitSet b) {
    BitSet both = (BitSet) a.clone();
    both.or(b);
    return both;
  }

  private static boolean[] table(BitSet set) {
    boolean[] table = new boolean[END_OF_LINE + 1];
    for (int i = set.nextSetBit(0); i >= 0; i = set.nextSetBit(i + 1)) {
      table[i] = true;
    }
    return table;
  }
}
