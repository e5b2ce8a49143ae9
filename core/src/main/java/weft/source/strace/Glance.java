package weft.source.strace;

import static weft.source.strace.Cursor.ABSENT;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.util.Arrays;
import weft.source.InputFile;

/** What the first and last lines of a file say, which is enough to sort files into executions. */
final class Glance {
  private static final int TAIL_BYTES = 1 << 15;

  final InputFile file;
  boolean isTrace;
  boolean hasPids;
  boolean startsProgram;
  Line.Stamp stamp = Line.Stamp.NONE;

  /** See {@link Clock}. */
  long midnightNs;

  private final Line line;
  private long firstNs = ABSENT;
  private long lastNs = ABSENT;

  /** Borrows {@code line} to parse with. */
  Glance(InputFile file, Line line) {
    this.file = file;
    this.line = line;
    byte[] head = file.head();
    Result result = new Result();
    forEachLine(head, () -> noteHead(result, head.length));
    isTrace |= file.headText().lines().anyMatch(Summary::isHeader);
  }

  /** Whether its times can be compared with another file's. */
  boolean isDated() {
    return stamp == Line.Stamp.DATE || stamp == Line.Stamp.TIME_OF_DAY;
  }

  long startNs() {
    return midnightNs + firstNs;
  }

  long endNs() {
    if (lastNs == ABSENT) {
      lastNs = firstNs;
      readTail();
    }
    boolean nextDay = stamp == Line.Stamp.TIME_OF_DAY && lastNs < firstNs - Clock.DAY_NS / 24;
    return midnightNs + lastNs + (nextDay ? Clock.DAY_NS : 0);
  }

  private void noteHead(Result result, int headBytes) {
    Syscall syscall = line.syscall;
    Cursor text = line.text;
    if (syscall == null) {
      isTrace |= text.sees("exited with ") || text.sees("killed by SIG") || text.has("{si_signo=");
    } else if (syscall.known()) {
      // With -v or -s, the first line alone can be longer than the head.
      boolean endless = text.end == headBytes && text.end - text.at > headBytes / 2;
      isTrace |= Result.isPutOff(text) || result.find(text) || (endless && text.has(", "));
      startsProgram |= syscall.effect() == Syscall.Effect.EXECUTE || text.has(Calls.LOADER_CACHE);
    }
    hasPids |= line.tid != ABSENT;
    if (stamp == Line.Stamp.NONE && line.stamp != Line.Stamp.NONE) {
      stamp = line.stamp;
      firstNs = line.timeNs;
    }
  }

  private void noteTail() {
    if (line.stamp == stamp && line.kind != Line.Kind.OTHER) {
      lastNs = line.timeNs;
    }
  }

  /** A compressed file has to be read through. */
  private void readTail() {
    try (RandomAccessFile raw = new RandomAccessFile(file.path().toFile(), "r")) {
      byte[] head = file.head();
      byte[] start = new byte[(int) Math.min(head.length, raw.length())];
      raw.readFully(start);
      if (Arrays.equals(start, head)) {
        byte[] tail = new byte[(int) Math.min(TAIL_BYTES, raw.length())];
        raw.seek(raw.length() - tail.length);
        raw.readFully(tail);
        if (tail.length < raw.length()) {
          Arrays.fill(tail, 0, Bytes.indexOf(tail, 0, tail.length, '\n'), (byte) ' ');
        }
        forEachLine(tail, this::noteTail);
        return;
      }
      try (InputStream in = file.openUnbuffered()) {
        Lines.read(
            in,
            (bytes, from, to, extent) -> {
              line.parse(bytes, from, to);
              noteTail();
            });
      }
    } catch (IOException e) {
      // The last time so far stands, and the reader reports the fault.
    }
  }

  private void forEachLine(byte[] bytes, Runnable action) {
    for (int from = 0, to; from < bytes.length; from = to + 1) {
      to = Bytes.indexOf(bytes, from, bytes.length, '\n');
      int end = to;
      while (end > from && (bytes[end - 1] == '\r' || bytes[end - 1] == ' ')) {
        end--;
      }
      line.parse(bytes, from, end);
      if (line.kind != Line.Kind.OTHER) {
        action.run();
      }
    }
  }
}
