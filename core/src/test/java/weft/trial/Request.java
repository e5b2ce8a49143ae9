package weft.trial;

import org.jspecify.annotations.Nullable;

/** One side of a message. */
final class Request {
  final Actor owner;
  final Actor peer;
  final int tag;
  final long bytes;

  /** Within a collective, one call posts and completes it, and the run does not show it. */
  final Call post;

  Call done;
  long postedNs;
  boolean complete;

  /** Of a send: its bytes are at the receiver. */
  boolean delivered;

  @Nullable Request match;
  Runnable whenComplete = () -> {};

  Request(Actor owner, Actor peer, int tag, long bytes, Call post) {
    this.owner = owner;
    this.peer = peer;
    this.tag = tag;
    this.bytes = bytes;
    this.post = post;
    done = post;
  }

  void complete() {
    complete = true;
    whenComplete.run();
  }
}
