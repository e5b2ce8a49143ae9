package weft.replay;

import java.util.ArrayList;
import java.util.List;

/**
 * Turns a loop of tests, or a probe, into a wait of the call that ends it. Left as it is, it would
 * take as long on any network.
 */
final class Polls {
  /** With more time between polls, the program is taken to be working and not waiting. */
  private static final long LONGEST_PAUSE_NS = 200_000;

  private Polls() {}

  static List<Call> folded(List<Call> thread) {
    List<Call> kept = new ArrayList<>(thread.size());
    for (Call call : thread) {
      boolean probed = false;
      while (call.awaited > 0 && !kept.isEmpty()) {
        Call before = kept.get(kept.size() - 1);
        probed |= before.isProbe();
        if (!before.isIdle()
            || !(before.isProbe() || (before.isPoll() && (probed || call.isPoll())))
            || call.startNs - before.endNs > before.count * LONGEST_PAUSE_NS) {
          break;
        }
        call.startNs = before.startNs;
        kept.remove(kept.size() - 1);
      }
      kept.add(call);
    }
    return kept;
  }
}
