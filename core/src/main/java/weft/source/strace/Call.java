package weft.source.strace;

import org.jspecify.annotations.Nullable;

/** What the first half of a call says. Its result may come many lines later. */
final class Call {
  final Syscall syscall;
  final long startNs;
  @Nullable String file;
  long descriptor = Cursor.ABSENT;

  /** Its result is a descriptor of {@link #file}. */
  boolean opens;

  boolean closesOnExec;

  /** Of a clone: it makes a thread, not a process. */
  boolean makesThread;

  /** Of a clone: a line of its child came before its result. */
  boolean hasChild;

  /** Weft's recorder made it, not the program. */
  boolean recorders;

  Call(Syscall syscall, long startNs) {
    this.syscall = syscall;
    this.startNs = startNs;
  }
}
