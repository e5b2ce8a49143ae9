package weft.source.log;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.table.EventRow;

/**
 * Makes one event of two lines that different patterns found, with the same code and place and
 * close in time. The first gives the time and the text, and either may give the node's GUID or
 * name.
 */
final class Twins {
  private static final long WINDOW_NS = 10_000_000_000L;
  private static final int MOST_WAITING = 32;
  private static final int LAST_LID = 0xffff;

  private record Half(EventRow row, Rule rule, long lid, @Nullable String device) {}

  private final Consumer<EventRow> out;
  private final Deque<Half> waiting = new ArrayDeque<>();

  /** OpenSM stops logging the half with the GUID when a trap keeps coming. */
  private final Int2ObjectMap<String> guidsByLid = new Int2ObjectOpenHashMap<>();

  Twins(Consumer<EventRow> out) {
    this.out = out;
  }

  /**
   * @param lid negative if the line has none
   */
  void add(EventRow row, Rule rule, long lid, @Nullable String device) {
    Half half = new Half(row, rule, lid <= LAST_LID ? lid : -1, device);
    while (!waiting.isEmpty()
        && (waiting.size() == MOST_WAITING
            || Math.abs(row.timeNs() - waiting.getFirst().row().timeNs()) > WINDOW_NS)) {
      release(waiting.removeFirst());
    }
    if (half.lid() >= 0 && isGuid(row.node())) {
      guidsByLid.put((int) lid, row.node());
    }
    for (Iterator<Half> others = waiting.descendingIterator(); others.hasNext(); ) {
      Half other = others.next();
      if (areTwins(other, half)) {
        others.remove();
        EventRow first = other.row();
        out.accept(
            at(
                first,
                isGuid(first.node()) ? first.node() : row.node(),
                first.nodeName() == null ? row.nodeName() : first.nodeName()));
        return;
      }
    }
    waiting.addLast(half);
  }

  void finish() {
    waiting.forEach(this::release);
    waiting.clear();
  }

  private void release(Half half) {
    EventRow row = half.row();
    String guid = isGuid(row.node()) ? null : guidsByLid.get((int) half.lid());
    out.accept(guid == null ? row : at(row, guid, row.nodeName()));
  }

  private static boolean areTwins(Half a, Half b) {
    return !a.rule().expression().equals(b.rule().expression())
        && (a.lid() >= 0 ? a.lid() == b.lid() : Objects.equals(a.row().node(), b.row().node()))
        && Objects.equals(a.row().code(), b.row().code())
        && Objects.equals(a.device(), b.device())
        && (a.row().port() == null
            || b.row().port() == null
            || a.row().port().equals(b.row().port()));
  }

  private static boolean isGuid(@Nullable String node) {
    return node != null && node.startsWith("0x");
  }

  private static EventRow at(EventRow row, @Nullable String node, @Nullable String nodeName) {
    return new EventRow(
        row.timeNs(),
        node,
        row.port(),
        row.type(),
        row.severity(),
        row.count(),
        row.text(),
        nodeName,
        row.peer(),
        row.peerPort(),
        row.code(),
        row.stuck());
  }
}
