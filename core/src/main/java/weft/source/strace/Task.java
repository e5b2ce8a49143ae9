package weft.source.strace;

import org.jspecify.annotations.Nullable;

/** A thread, as far as it has been read. */
final class Task {
  long tid;
  TracedProcess process;
  Descriptors descriptors;

  /** The call that it is in. */
  @Nullable Call pending;

  /** No clone was traced for it, so that it is a thread is a guess. */
  boolean guessed;

  /** Its last call sent a message to Weft's agent, and the next closes that socket. */
  boolean calledAgent;

  Task(long tid, TracedProcess process, Descriptors descriptors) {
    this.tid = tid;
    this.process = process;
    this.descriptors = descriptors;
  }
}
