package weft.source;

import org.jspecify.annotations.Nullable;

/**
 * Takes what each rank saw of its communication, on its own host's clock, so that sends can be
 * matched to receives and the clocks aligned. Endpoints are declared first; the rest comes in any
 * order.
 */
public interface Exchanges {
  /** Declares a recorded endpoint. One that is never declared was not recorded. */
  void endpoint(int endpoint, String host);

  void send(Send send);

  void receive(Receive receive);

  void skip(Skip skip);

  void sync(Sync sync);

  /**
   * Within a channel, MPI delivers in order: the n-th send posted meets the n-th receive posted.
   * Ends are ordered by the time of posting, then by {@code order}.
   *
   * @param src an endpoint, as is {@code dst}
   */
  record Channel(int comm, int src, int dst, int tag) {}

  /** A posted send. {@code call} and {@code doneCall} are the sender's {@code seq} values. */
  record Send(
      Channel channel, long postNs, int order, long bytes, long call, @Nullable Long doneCall) {}

  /** A completed receive, with its actual source and tag. */
  record Receive(
      Channel channel,
      long postNs,
      int order,
      long doneNs,
      long bytes,
      long postCall,
      long doneCall) {}

  /** Sends, or receives, that took their turn at {@code postNs} but were not traced. */
  record Skip(Channel channel, boolean sends, long postNs, long count) {}

  /**
   * One rank's part in a blocking collective. No rank that {@code waits} leaves before every rank
   * that is {@code awaited} has entered.
   *
   * @param ordinal the same for all participants of one collective on {@code comm}
   */
  record Sync(
      int comm,
      long ordinal,
      int endpoint,
      long enterNs,
      long exitNs,
      boolean awaited,
      boolean waits) {}
}
