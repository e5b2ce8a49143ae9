package weft.source.otf2;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.table.RowSink;
import weft.units.Human;

/** Counts what a trace lacks and what was skipped, for one warning of each kind. */
final class Doubts {
  /** Below this share of the processes' time, a pause changes no result. */
  private static final double NOTABLE_PAUSE = 0.01;

  enum Kind {
    UNKNOWN_RECORD("record", "skipped %s of a type that is newer than OTF2 3.0"),
    UNDEFINED_REGION("event", "found no definition for the region of %s"),
    STRAY_LEAVE("LEAVE event", "skipped %s with no ENTER"),
    UNKNOWN_PEER("MPI event", "left out %s whose communicator or peer is not defined"),
    OPEN_RECEIVE(
        "non-blocking receive",
        "the trace lacks the completion of %s, as EZTrace 2.0's do; such messages have no time of"
            + " arrival, and waits for them no known cause"),
    SILENT_SENDRECV(
        "call",
        "EZTrace recorded no message for %s of MPI_Sendrecv; the matrix lacks that traffic"),
    NEIGHBOURS(
        "neighbourhood collective",
        "the trace names no peers for %s; the matrix lacks that traffic"),
    SPREAD_EVENLY(
        "collective",
        "the trace has only the total of %s with a size per peer; the matrix spreads it evenly"),
    FLUSH(
        "time",
        "the tracer stopped a thread %s to write its buffer, which makes others wait; a larger"
            + " SCOREP_TOTAL_MEMORY avoids that");

    private final String noun;
    private final String sentence;

    Kind(String noun, String sentence) {
      this.noun = noun;
      this.sentence = sentence;
    }
  }

  private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
  private @Nullable String example;
  private int faultyFiles;
  private long unmeasuredNs;
  private long spanNs;

  void count(Kind kind) {
    count(kind, 1);
  }

  void count(Kind kind, long more) {
    counts.merge(kind, more, Long::sum);
  }

  void forget(Kind kind) {
    counts.remove(kind);
  }

  /** Notes a location's file that is missing, or could not be read to its end. */
  void faulty(String what) {
    if (faultyFiles++ == 0) {
      example = what;
    }
  }

  void unmeasured(long ns) {
    unmeasuredNs += ns;
  }

  void ran(long ns) {
    spanNs += ns;
  }

  void warn(String trace, RowSink sink) {
    if (example != null) {
      sink.warn(
          "%s: the events of %s are missing in whole or in part, and the rest was read: %s"
              .formatted(trace, Human.count(faultyFiles, "thread"), example));
    }
    counts.forEach(
        (kind, count) -> {
          if (count > 0) {
            sink.warn(trace + ": " + kind.sentence.replace("%s", Human.count(count, kind.noun)));
          }
        });
    double share = (double) unmeasuredNs / (double) Math.max(spanNs, 1);
    if (share > NOTABLE_PAUSE) {
      sink.warn(
          "%s: measurement was switched off for %s of the time, which counts as computing"
              .formatted(trace, Human.share(share)));
    }
  }
}
