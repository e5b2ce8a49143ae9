package weft.source.otf2;

import it.unimi.dsi.fastutil.longs.LongList;

/**
 * A communicator as one of its members sees it.
 *
 * @param id in the run
 * @param position of that member, within its side
 * @param peers the endpoints that it can name: of the other side, in an intercommunicator
 * @param global events name peers by their ranks in the world, not by position
 */
record Communicator(int id, int position, LongList peers, boolean inter, boolean global) {
  static final int NOBODY = -1;

  int positionOf(int named) {
    int found = global ? find(peers, named) : named;
    return found >= 0 && found < peers.size() ? found : NOBODY;
  }

  int endpointOf(int named) {
    int found = positionOf(named);
    return found == NOBODY ? NOBODY : (int) peers.getLong(found);
  }

  /** At once in the world and its copies, which are the large communicators. */
  static int find(LongList ranks, int rank) {
    return rank >= 0 && rank < ranks.size() && ranks.getLong(rank) == rank
        ? rank
        : ranks.indexOf((long) rank);
  }
}
