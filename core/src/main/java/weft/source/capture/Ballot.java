package weft.source.capture;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The votes that one flow's acknowledgements have cast, for the few flows that got most. */
final class Ballot {
  private static final int MOST_CANDIDATES = 16;

  private FlowState[] candidates = {};
  private float[] votes = {};
  private int cast;

  /** How many acknowledgements have voted. Each has one vote to share out. */
  int cast() {
    return cast;
  }

  int size() {
    return candidates.length;
  }

  FlowState candidate(int index) {
    return candidates[index];
  }

  double votesFor(FlowState flow) {
    int index = indexOf(flow);
    return index < 0 ? 0 : Math.max(0, votes[index]);
  }

  @Nullable FlowState leader() {
    int best = 0;
    for (int i = 1; i < votes.length; i++) {
      best = votes[i] > votes[best] ? i : best;
    }
    return votes.length == 0 ? null : candidates[best];
  }

  /** Opens the vote of an acknowledgement. A flow that has not sent that PSN yet loses a vote. */
  void open(int psn) {
    cast++;
    for (int i = 0; i < candidates.length; i++) {
      Requests requests = candidates[i].requests;
      if (requests != null && !requests.hasReached(psn)) {
        votes[i]--;
      }
    }
  }

  void give(FlowState flow, double share) {
    int index = indexOf(flow);
    if (index < 0) {
      index = makeRoom();
      if (votes[index] > share) {
        return;
      }
      candidates[index] = flow;
      votes[index] = 0;
    }
    votes[index] += (float) share;
  }

  /** A new place, or else that of the weakest candidate. */
  private int makeRoom() {
    int size = candidates.length;
    if (size < MOST_CANDIDATES) {
      candidates = Arrays.copyOf(candidates, size + 1);
      votes = Arrays.copyOf(votes, size + 1);
      return size;
    }
    int weakest = 0;
    for (int i = 1; i < size; i++) {
      weakest = votes[i] < votes[weakest] ? i : weakest;
    }
    return weakest;
  }

  private int indexOf(FlowState flow) {
    for (int i = 0; i < candidates.length; i++) {
      if (candidates[i].equals(flow)) {
        return i;
      }
    }
    return -1;
  }
}
