package weft.source.strace;

import static weft.source.strace.Cursor.ABSENT;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the threads of one trace apart, and which process each belongs to. */
final class Tasks {
  private final @Nullable TracedProcess rank;
  private final boolean filePerThread;
  private final List<TracedProcess> processes = new ArrayList<>();
  private final TracedProcess unknown = new TracedProcess(null, ABSENT, null);
  private final Map<Long, Task> live = new HashMap<>();
  private final Set<Long> attached = new HashSet<>();
  private final Set<Task> cloning = new LinkedHashSet<>();
  private final Set<Long> endedEarly = new HashSet<>();
  private int roots;
  private @Nullable Task first;
  private @Nullable Task latest;

  /**
   * @param rank takes all calls; without it, each process is an endpoint
   */
  Tasks(@Nullable TracedProcess rank, boolean filePerThread) {
    this.rank = rank;
    this.filePerThread = filePerThread;
  }

  /** By endpoint; empty if a rank takes all calls. */
  List<TracedProcess> processes() {
    return processes;
  }

  Collection<Task> live() {
    return live.values();
  }

  /** On standard error, strace leaves out the id while there is only one thread. */
  Task of(long tid, boolean resumes) {
    if (latest != null && latest.tid == tid) {
      return latest;
    }
    Task task = live.get(tid);
    if (task == null && tid == ABSENT && first != null) {
      task = live.size() == 1 ? live.values().iterator().next() : first;
      live.put(task.tid, task);
    } else if (task == null) {
      task = appear(tid, resumes);
      live.put(tid, task);
    }
    latest = task;
    return task;
  }

  void attached(long tid) {
    if (live.containsKey(ABSENT)) {
      attached.add(tid);
    }
  }

  void beginClone(Task parent) {
    cloning.add(parent);
  }

  void endClone(Task parent, Call clone, long child) {
    cloning.remove(parent);
    if (child > 0 && !endedEarly.remove(child) && !live.containsKey(child)) {
      live.put(child, childOf(parent, clone, child));
    }
    if (cloning.isEmpty()) {
      endedEarly.clear();
    }
  }

  /** Only a process starts a program, so a thread that does was guessed wrongly. */
  void startsProgram(Task task) {
    if (task.guessed) {
      task.guessed = false;
      task.process = newProcess(task.tid, filePerThread || first == null ? null : first.process);
      task.descriptors = task.descriptors.copy();
    }
  }

  void end(Task task) {
    live.remove(task.tid);
    cloning.remove(task);
    if (!cloning.isEmpty()) {
      endedEarly.add(task.tid);
    }
    latest = null;
  }

  private Task appear(long tid, boolean resumes) {
    if (first == null) {
      first = new Task(tid, newProcess(tid, null), new Descriptors());
      first.process.pid = tid;
      return first;
    }
    boolean announced = attached.remove(tid);
    Task parent = cloning.stream().filter(Tasks::awaitsChild).findFirst().orElse(null);
    if (live.containsKey(ABSENT) && !announced && (resumes || parent == null)) {
      live.remove(ABSENT);
      first.tid = tid;
      first.process.pid = tid;
      return first;
    }
    if (parent != null && parent.pending != null) {
      parent.pending.hasChild = true;
      return childOf(parent, parent.pending, tid);
    }
    Task task =
        new Task(
            tid,
            roots > 1 ? unknown : first.process,
            filePerThread ? new Descriptors() : first.descriptors);
    task.guessed = true;
    return task;
  }

  private static boolean awaitsChild(Task task) {
    return task.pending != null && !task.pending.hasChild;
  }

  /** A thread in a file of its own is read when its parent has closed everything. */
  private Task childOf(Task parent, Call clone, long tid) {
    return new Task(
        tid,
        clone.makesThread ? parent.process : newProcess(tid, parent.process),
        clone.makesThread && !filePerThread ? parent.descriptors : parent.descriptors.copy());
  }

  private TracedProcess newProcess(long pid, @Nullable TracedProcess parent) {
    if (rank != null) {
      return rank;
    }
    roots += parent == null ? 1 : 0;
    TracedProcess process = new TracedProcess(processes.size(), pid, parent);
    processes.add(process);
    return process;
  }
}
