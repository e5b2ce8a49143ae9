package weft.source.strace;

import static weft.source.strace.Cursor.ABSENT;

import org.jspecify.annotations.Nullable;

/** Follows calls from their start to their result, and what they do to files and processes. */
final class Calls {
  /** The dynamic loader opens it first, so it shows a new program where execve is not traced. */
  static final String LOADER_CACHE = "/etc/ld.so.cache";

  private final Tasks tasks;
  private final Totals totals;
  private final @Nullable RecorderCalls recorder;
  private final FileNames names = new FileNames();
  private final Result none = new Result();

  Calls(Tasks tasks, Totals totals, @Nullable RecorderCalls recorder) {
    this.tasks = tasks;
    this.totals = totals;
    this.recorder = recorder;
    none.clear();
  }

  void begin(Task task, Syscall syscall, long startNs, Cursor arguments) {
    abandon(task);
    Call call = new Call(syscall, startNs);
    task.pending = call;
    names.read(arguments, task.descriptors, call);
    if (syscall.effect() != Syscall.Effect.NONE) {
      prepare(task, call, arguments);
    }
    call.recorders = recorder != null && recorder.made(task, call, arguments);
  }

  /** Makes up the first half of a call that began before the trace did. */
  void resume(Task task, Syscall syscall, long nowNs, long durationNs) {
    if (task.pending == null || !task.pending.syscall.name().equals(syscall.name())) {
      abandon(task);
      long startNs = nowNs == ABSENT ? ABSENT : Math.max(0, nowNs - Math.max(durationNs, 0));
      task.pending = new Call(syscall, startNs);
    }
  }

  void finish(Task task, Result result) {
    Call call = task.pending;
    if (call == null) {
      return;
    }
    task.pending = null;
    if (call.syscall.effect() != Syscall.Effect.NONE) {
      apply(task, call, result);
    }
    if (call.startNs != ABSENT) {
      task.process.seenAt(call.startNs);
      task.process.seenAt(call.startNs + Math.max(result.durationNs, 0));
    }
    if (task.tid == task.process.pid) {
      task.process.stoppedIn = result.returned ? null : call.syscall.name();
    }
    if (!call.recorders) {
      totals.add(task.process.endpoint, call, result);
    }
  }

  /** A call whose result never came still counts. */
  void abandon(Task task) {
    finish(task, none);
  }

  void endFile() {
    // Abandoning a clone adds no thread, so the collection stays as it is.
    tasks.live().forEach(this::abandon);
    totals.endFile();
  }

  private void prepare(Task task, Call call, Cursor arguments) {
    switch (call.syscall.effect()) {
      case OPEN, DUPLICATE, CONTROL -> {
        call.opens = call.syscall.effect() != Syscall.Effect.CONTROL || arguments.has("F_DUPFD");
        call.closesOnExec = call.opens && arguments.has("_CLOEXEC");
        if (LOADER_CACHE.equals(call.file)) {
          tasks.startsProgram(task);
        }
      }
      // Another thread may be given the number before this call is seen to return.
      case CLOSE -> task.descriptors.close(call.descriptor);
      case CLOSE_RANGE -> closeRange(task.descriptors, arguments);
      case SPAWN -> {
        call.makesThread = arguments.has("CLONE_THREAD");
        tasks.beginClone(task);
      }
      case EXECUTE -> tasks.startsProgram(task);
      case EXIT ->
          task.process.finished =
              task.tid == task.process.pid ? Boolean.TRUE : task.process.finished;
      default -> {}
    }
  }

  private void apply(Task task, Call call, Result result) {
    Syscall.Effect effect = call.syscall.effect();
    if (effect == Syscall.Effect.SPAWN) {
      tasks.endClone(task, call, result.value);
    } else if (result.value == ABSENT) {
      return;
    } else if (call.opens) {
      String resolved = names.annotation(result.text);
      call.file = resolved != null && effect == Syscall.Effect.OPEN ? resolved : call.file;
      task.descriptors.set(result.value, resolved == null ? call.file : null, call.closesOnExec);
    } else if (effect == Syscall.Effect.CHANGE_FOLDER) {
      task.descriptors.folder = call.file;
    } else if (effect == Syscall.Effect.EXECUTE) {
      task.descriptors.exec();
      if (call.file != null && task.tid == task.process.pid) {
        task.process.program = call.file.substring(call.file.lastIndexOf('/') + 1);
      }
    }
  }

  private static void closeRange(Descriptors descriptors, Cursor arguments) {
    int start = arguments.at;
    long first = arguments.number();
    arguments.skipPast(',');
    arguments.skipBlanks();
    long last = arguments.number();
    if (!arguments.has("CLOEXEC")) {
      descriptors.closeRange(first, last == ABSENT ? Long.MAX_VALUE : last);
    }
    arguments.at = start;
  }
}
