package weft.replay;

import java.util.List;
import java.util.function.Predicate;

/**
 * The MPI calls of an excerpt, joined by their messages and collectives. All between two calls of a
 * thread counts as computing, file I/O too.
 *
 * @param calls by id, with those that were folded into another
 * @param threads the calls of each, in order
 * @param endsNs by rank: when it left the excerpt
 * @param eagerBytes the largest message that leaves for another host without a rendezvous
 */
record Trace(
    Spread spread,
    List<Call> calls,
    List<List<Call>> threads,
    List<Long> endsNs,
    List<Message> messages,
    List<Collective> collectives,
    long eagerBytes) {
  long recordedNs() {
    return endsNs.stream().mapToLong(Long::longValue).max().orElse(0);
  }

  /** What would cross the fabric, roughly. */
  double bytesBetween(Spread hosts) {
    return bytesBetween(hosts, call -> true);
  }

  /** The same, of what these calls post. */
  double bytesBetween(Spread hosts, Predicate<Call> posts) {
    double bytes = 0;
    for (Message message : messages) {
      bytes +=
          hosts.apart(message.from, message.to) && posts.test(message.sendPost)
              ? (double) message.bytes
              : 0;
    }
    for (Collective collective : collectives) {
      int members = collective.members().size();
      if (collective.algorithm() != null
          && hosts.apart(collective)
          && posts.test(collective.members().get(0).post())) {
        bytes += (double) members * collective.algorithm().volume(members, collective.bytes());
      }
    }
    return bytes;
  }
}
