package weft.sim;

/**
 * What a program does next. Only {@link Compute}, {@link Wait} and {@link WaitAll} take time. The
 * others post a request; those of a program are numbered from 0 in the order of posting. Peers are
 * indexes into the simulation's tasks.
 */
public sealed interface Step {
  Step WAIT_ALL = new WaitAll();

  record Compute(long durationNs) implements Step {}

  /** Completes when its last byte is delivered, whether or not the receive is posted. */
  record Send(int to, int tag, long bytes) implements Step {}

  /** Takes the peer's sends with this tag in the order of their posting. */
  record Receive(int from, int tag) implements Step {}

  /** A send that needs no receive, as to a storage server. */
  record Write(int to, long bytes) implements Step {}

  /** An empty packet to the peer, which answers with the bytes while its program goes on. */
  record Read(int from, long bytes) implements Step {}

  record Wait(long request) implements Step {}

  record WaitAll() implements Step {}
}
