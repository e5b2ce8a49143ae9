package weft.source.strace;

import static weft.source.strace.Cursor.ABSENT;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.source.InputFile;
import weft.table.RowSink;

/** Reads the files of one strace process, line by line. */
final class TraceReader implements Lines.Reader {
  private static final int LONGEST_TABLE_LINE = 200;
  private static final String ATTACHED = "strace: Process ";

  private final Tasks tasks;
  private final Calls calls;
  private final RowSink sink;
  private final Damage damage;
  private final Line line = new Line();
  private final Result result = new Result();
  private final Summary summary = new Summary();
  private Clock clock = new Clock(0);
  private String fileName = "";
  private long fileTid;
  private long lineNumber;
  private boolean hasCalls;
  private boolean cutOff;

  /** The thread whose line was broken by other output, and goes on in a later one. */
  private @Nullable Task interrupted;

  TraceReader(Tasks tasks, Calls calls, RowSink sink, Damage damage) {
    this.tasks = tasks;
    this.calls = calls;
    this.sink = sink;
    this.damage = damage;
  }

  /**
   * @param tid that of lines which have none, if the file's name tells it
   * @param midnightNs see {@link Clock}
   */
  void read(InputFile file, long tid, long midnightNs) {
    clock = new Clock(midnightNs);
    fileName = file.name();
    fileTid = tid;
    lineNumber = 0;
    cutOff = false;
    try (InputStream in = file.openUnbuffered()) {
      Lines.read(in, this);
    } catch (IOException e) {
      if (!Files.isReadable(file.path())) {
        throw WeftException.cannot("read", file.path(), e);
      }
      cutOff = true;
    }
    dropInterrupted();
    calls.endFile();
    if (cutOff || summary.isOpen()) {
      damage.cutOff(fileName, lineNumber);
    }
  }

  @Override
  public void line(byte[] bytes, int from, int to, Lines.Extent extent) {
    lineNumber++;
    int end = to;
    while (end > from && bytes[end - 1] >= 0 && bytes[end - 1] <= ' ') {
      end--;
    }
    if (end == from || take(bytes, from, end, extent) || takeOther(bytes, from, end)) {
      return;
    }
    if (extent == Lines.Extent.OPEN_ENDED) {
      cutOff = true;
      return;
    }
    // Output with no line break runs into the next line of the trace.
    int pid = Bytes.indexOf(bytes, from + 1, end, "[pid ");
    if (!take(bytes, pid, end, extent) && !takeAfterOutput(bytes, from, end)) {
      damage.skipped(fileName, lineNumber);
    }
  }

  private boolean takeAfterOutput(byte[] bytes, int from, int end) {
    int name = line.startInOutput(bytes, from, end, clock.kind());
    if (name == end) {
      return false;
    }
    line.parse(bytes, name, end);
    return line.kind == Line.Kind.CALL
        && result.find(line.text)
        && take(bytes, name, end, Lines.Extent.WHOLE);
  }

  private boolean take(byte[] bytes, int from, int end, Lines.Extent extent) {
    line.parse(bytes, from, end);
    if (line.kind == Line.Kind.OTHER || clock.misses(line)) {
      return false;
    }
    Syscall syscall = line.syscall;
    boolean putOff = Result.isPutOff(line.text);
    boolean returned =
        syscall != null
            && !putOff
            && (extent == Lines.Extent.WITHOUT_MIDDLE
                ? result.findLast(line.text)
                : result.find(line.text));
    if (syscall != null && !putOff && !isSound(syscall, returned, extent)) {
      return false;
    }
    dropInterrupted();
    long nowNs = clock.advance(line);
    Task task = tasks.of(line.tid == ABSENT ? fileTid : line.tid, line.kind == Line.Kind.RESUMED);
    if (syscall == null) {
      task.process.seenAt(nowNs);
      if (line.kind == Line.Kind.END) {
        end(task);
      }
      return true;
    }
    hasCalls = true;
    if (line.kind == Line.Kind.CALL) {
      calls.begin(task, syscall, nowNs, line.text);
    } else {
      calls.resume(task, syscall, nowNs, returned ? result.durationNs : 0);
    }
    if (returned) {
      calls.finish(task, result);
    } else if (!putOff) {
      interrupted = task;
      noteAttached();
    }
    return true;
  }

  /** A last line with no break may have lost digits of its result, unless a duration closes it. */
  private boolean isSound(Syscall syscall, boolean returned, Lines.Extent extent) {
    if (extent != Lines.Extent.OPEN_ENDED) {
      return returned || syscall.known();
    }
    return returned && (result.durationNs != ABSENT || !syscall.movesData());
  }

  private void end(Task task) {
    Cursor text = line.text;
    if (text.take("superseded by execve in pid ")) {
      Task thread = tasks.of(text.number(), false);
      calls.abandon(task);
      task.pending = thread.pending;
      thread.pending = null;
      tasks.end(thread);
      return;
    }
    if (task.tid == task.process.pid) {
      task.process.finished = text.sees("exited");
    }
    calls.abandon(task);
    tasks.end(task);
  }

  /** Takes strace's notes and tables, and the rest of a broken line. */
  private boolean takeOther(byte[] bytes, int from, int end) {
    Cursor text = line.text;
    text.reset(bytes, from, end);
    if (interrupted != null && (Result.isPutOff(text) || result.find(text))) {
      if (!Result.isPutOff(text)) {
        calls.finish(interrupted, result);
      }
      interrupted = null;
      return true;
    }
    // Stacks of -k, and buffers of -e read= and -e write=.
    if (text.sees(" > ") || text.sees(" | ") || text.sees(" * ")) {
      return true;
    }
    if (text.has("strace: ") || text.has("[ Process PID=")) {
      noteAttached();
      return true;
    }
    return end - from <= LONGEST_TABLE_LINE
        && (summary.isOpen() || text.has("syscall") || text.has("usage summary"))
        && takeTable(new String(bytes, from, end - from, StandardCharsets.UTF_8));
  }

  private void noteAttached() {
    Cursor text = line.text;
    text.at = Bytes.indexOf(text.bytes, text.at, text.end, ATTACHED);
    if (text.take(ATTACHED)) {
      tasks.attached(text.number());
    }
  }

  /** After a trace, the table only repeats it. */
  private boolean takeTable(String text) {
    return hasCalls
        ? summary.take(text, null, row -> {})
        : summary.take(text, tasks.of(fileTid, false).process.endpoint, sink::add);
  }

  private void dropInterrupted() {
    if (interrupted != null) {
      damage.lostResult(fileName, lineNumber);
      interrupted = null;
    }
  }
}
