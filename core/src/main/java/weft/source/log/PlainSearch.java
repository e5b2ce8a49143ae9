package weft.source.log;

import java.util.Arrays;

/**
 * A search for a {@link Syntax plain} expression, with the results of Java's own in a fraction of
 * the time: it works on bytes, allocates nothing, and tries no way that the next byte rules out.
 */
final class PlainSearch implements Search {
  private static final int FAILED = -1;

  private final Step first;
  private final int[] marks;
  private final Effort effort = new Effort();
  private byte[] bytes = new byte[0];
  private int from;
  private int to;

  /** The marks that were set, in order, so that a way that fails can take its own back. */
  private final int[] trail;

  private int trailSize;

  PlainSearch(Step first, int groups) {
    this.first = first;
    marks = new int[2 * groups + 2];
    trail = new int[marks.length];
    Arrays.fill(marks, -1);
  }

  @Override
  public boolean mayBeginWith(int value) {
    return first.kind != Step.START || first.opens[value];
  }

  @Override
  public boolean find(byte[] buffer, int start, int end) {
    bytes = buffer;
    from = start;
    to = end;
    effort.earn(end - start);
    undo(0);
    marks[1] = first.kind == Step.START ? match(first.next, start) : shortest(first, start, end);
    return marks[1] != FAILED;
  }

  @Override
  public int start(int group) {
    return marks[2 * group];
  }

  @Override
  public int end(int group) {
    return marks[2 * group + 1];
  }

  /** Where the match ends. */
  private int match(Step begin, int start) {
    byte[] line = bytes;
    int end = to;
    int at = start;
    for (Step step = begin; ; ) {
      // Steps mostly come in this order, and tests in a row cost less than a jump for each.
      if (step.kind == Step.MARK) {
        step = mark(step, at);
      }
      if (step.kind == Step.RUN) {
        int runEnd = runEnd(step, at);
        if (runEnd - at < step.min) {
          return FAILED;
        }
        at = runEnd;
        step = step.next;
      }
      if (step.kind == Step.MARK) {
        step = mark(step, at);
      }
      if (step.kind == Step.TEXT) {
        if (!holdsText(step, line, at, end)) {
          return FAILED;
        }
        at += step.text.length;
        step = step.next;
      }
      if (step.kind <= Step.MARK) {
        continue;
      }
      switch (step.kind) {
        case Step.FORK -> {
          int value = at < end ? line[at] & 0xff : Step.END_OF_LINE;
          if (!step.next.opens[value]) {
            step = step.other;
            continue;
          }
          if (step.other.opens[value]) {
            int matched = attempt(step.next, at);
            if (matched != FAILED) {
              return matched;
            }
            step = step.other;
            continue;
          }
        }
        case Step.GREEDY, Step.LAZY -> {
          int runEnd = runEnd(step, at);
          if (runEnd - at < step.min) {
            return FAILED;
          }
          return step.kind == Step.LAZY
              ? shortest(step.next, at + step.min, runEnd)
              : longest(step.next, at + step.min, runEnd);
        }
        case Step.MATCH -> {
          return at;
        }
        default -> {
          if (!holdsAt(step, at)) {
            return FAILED;
          }
        }
      }
      step = step.next;
    }
  }

  private static boolean holdsText(Step step, byte[] line, int at, int end) {
    if (end - at < Long.BYTES) {
      return Scan.holds(line, at, end, step.text);
    }
    return (Scan.eight(line, at) & step.headMask) == step.head
        && (step.text.length <= Long.BYTES || Scan.holds(line, at, end, step.text));
  }

  private Step mark(Step step, int at) {
    marks[step.mark] = at;
    trail[trailSize++] = step.mark;
    return step.next;
  }

  private boolean holdsAt(Step step, int at) {
    return step.kind == Step.AHEAD
        ? attempt(step.other, at) != FAILED
        : at == (step.kind == Step.START ? from : to);
  }

  private int runEnd(Step run, int start) {
    int limit = start + Math.min(run.max, to - start);
    int at = start;
    if (run.stop == Step.SEVERAL_BYTES) {
      byte[] line = bytes;
      boolean[] members = run.members;
      while (at < limit && members[line[at] & 0xff]) {
        at++;
      }
    } else {
      at = run.stop == Step.NO_BYTE ? limit : Scan.find(bytes, start, limit, (byte) run.stop);
    }
    effort.note(at - start);
    return at;
  }

  /** Tries {@code next} at each place from {@code least} up to {@code most}. */
  private int shortest(Step next, int least, int most) {
    for (int at = least; at <= most; at++) {
      if (next.opener != Step.NO_BYTE) {
        at = Scan.find(bytes, at, most, (byte) next.opener);
      }
      int matched = opens(next, at) ? attempt(next, at) : FAILED;
      if (matched != FAILED) {
        return matched;
      }
    }
    effort.note(most - least);
    return FAILED;
  }

  private int longest(Step next, int least, int most) {
    for (int at = most; at >= least; at--) {
      int matched = opens(next, at) ? attempt(next, at) : FAILED;
      if (matched != FAILED) {
        return matched;
      }
    }
    return FAILED;
  }

  private boolean opens(Step step, int at) {
    return step.opens[at < to ? bytes[at] & 0xff : Step.END_OF_LINE];
  }

  private int attempt(Step step, int at) {
    effort.spend(1);
    int before = trailSize;
    int matched = match(step, at);
    if (matched == FAILED) {
      undo(before);
    }
    return matched;
  }

  private void undo(int size) {
    while (trailSize > size) {
      marks[trail[--trailSize]] = -1;
    }
  }
}
