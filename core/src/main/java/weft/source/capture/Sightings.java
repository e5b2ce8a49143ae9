package weft.source.capture;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/**
 * Tells a packet that was captured again from one that was sent again. A vantage point is an
 * interface in a file. A packet was sent as often as the vantage point that saw it most often saw
 * it.
 *
 * <p>Packets are remembered in two generations of bounded size, so the files must be merged in the
 * order of time.
 */
final class Sightings {
  /** Says which files cannot have seen the same packet. */
  interface Succession {
    boolean follows(int laterFile, int earlierFile);
  }

  // An entry holds, from its low bits up: how often the packet was sent, how often its owner (the
  // vantage point that saw it first) saw it, and that owner's port and file. Counts wrap.
  private static final int COUNT_MASK = 0xFFF;
  private static final int SEEN_AT = 12;
  private static final int OWNER_AT = 24;
  private static final int PORT_BITS = 20;
  private static final long PORT_MASK = (1 << PORT_BITS) - 1;
  private static final long ABSENT = -1;

  private final boolean severalHosts;
  private final int generationSize;
  private final Succession succession;
  private Long2LongOpenHashMap young = generation();
  private Long2LongOpenHashMap old = generation();
  private final Echoes echoes = new Echoes();

  private Sightings(boolean severalHosts, int generationSize, Succession succession) {
    this.severalHosts = severalHosts;
    this.generationSize = generationSize;
    this.succession = succession;
  }

  /** Copies on the interfaces of one host come close together. */
  static Sightings ofOneHost() {
    return new Sightings(false, 12_000, (later, earlier) -> later > earlier);
  }

  static Sightings ofHosts(Succession succession) {
    return new Sightings(true, 750_000, succession);
  }

  /** Whether this is the first sighting of a transmission. */
  boolean isNew(Packet packet, int file) {
    if (echoes.isCopy(packet)) {
      return false;
    }
    if (!severalHosts && !packet.hasOtherPorts) {
      return true;
    }
    if (young.size() >= generationSize) {
      Long2LongOpenHashMap emptied = old;
      emptied.clear();
      old = young;
      young = emptied;
    }
    return count(packet.fingerprint(), (long) file << PORT_BITS | (packet.port & PORT_MASK));
  }

  private boolean count(long fingerprint, long vantage) {
    long entry = get(fingerprint);
    if (entry == ABSENT) {
      young.put(fingerprint, vantage << OWNER_AT | 1 << SEEN_AT | 1);
      return true;
    }
    long owner = entry >>> OWNER_AT;
    long ownerSeen = entry >>> SEEN_AT & COUNT_MASK;
    long sent = entry & COUNT_MASK;
    long seen;
    if (owner == vantage
        || succession.follows((int) (vantage >> PORT_BITS), (int) (owner >> PORT_BITS))) {
      owner = vantage;
      ownerSeen = (ownerSeen + 1) & COUNT_MASK;
      seen = ownerSeen;
    } else {
      long key = Packet.mix(fingerprint, vantage);
      seen = (Math.max(0, get(key)) + 1) & COUNT_MASK;
      young.put(key, seen);
    }
    boolean isNew = seen == ((sent + 1) & COUNT_MASK);
    young.put(fingerprint, owner << OWNER_AT | ownerSeen << SEEN_AT | (isNew ? seen : sent));
    return isNew;
  }

  private long get(long key) {
    long value = young.get(key);
    return value == ABSENT ? old.get(key) : value;
  }

  private static Long2LongOpenHashMap generation() {
    Long2LongOpenHashMap map = new Long2LongOpenHashMap();
    map.defaultReturnValue(ABSENT);
    return map;
  }
}
