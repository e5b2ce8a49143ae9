package weft.replay;

import org.jspecify.annotations.Nullable;

/** Bytes from one rank to another, and the calls that start and complete each end, where known. */
final class Message {
  enum Protocol {
    /** Leaves at once, and its send is complete at once. */
    EAGER,
    /** Leaves once the receive is posted and the two ranks have agreed. */
    RENDEZVOUS,
    /** Leaves at once, and its send is complete on delivery: one-sided, or simulated. */
    DIRECT
  }

  final int from;
  final int to;
  final long bytes;
  final Call sendPost;
  final @Nullable Call sendDone;
  final @Nullable Call receivePost;
  final @Nullable Call receiveDone;
  Protocol protocol = Protocol.EAGER;

  /** The opposite message, whose data the request for this one waits behind. */
  @Nullable Message behind;

  /** Counts the messages of a trace. */
  int id;

  Message(
      int from,
      int to,
      long bytes,
      Call sendPost,
      @Nullable Call sendDone,
      @Nullable Call receivePost,
      @Nullable Call receiveDone) {
    this.from = from;
    this.to = to;
    this.bytes = bytes;
    this.sendPost = sendPost;
    this.sendDone = sendDone;
    this.receivePost = receivePost;
    this.receiveDone = receiveDone;
  }
}
