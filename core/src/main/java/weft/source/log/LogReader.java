package weft.source.log;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.source.log.Classifier.Kind;
import weft.table.EventRow;
import weft.table.RowSink;
import weft.units.Human;

/** Reads one log into events, and accounts for the lines that gave none. */
final class LogReader {
  private static final int MOST_DISTINCT = 6_000_000;
  private static final int LONGEST_TEXT = 2000;

  private final LogFile file;
  private final Timeline timeline;
  private final RowSink sink;
  private final Twins twins;
  private final Events events = new Events();
  private final Shapes unfit = new Shapes();
  private final Shapes chatter = new Shapes();
  private final Shapes undated = new Shapes();
  private LongSet seen = new LongOpenHashSet();
  private LongSet seenEarlier = new LongOpenHashSet();
  private String undatedWayOut = "";
  private long eventLines;
  private long repeats;
  private boolean continuable;

  /** The last event, while further lines may add to its text. */
  private @Nullable EventRow open;

  LogReader(LogFile file, Timeline timeline, RowSink sink) {
    this.file = file;
    this.timeline = timeline;
    this.sink = sink;
    twins = new Twins(sink::add);
  }

  void read() {
    try (ClassifiedLines lines = new ClassifiedLines(file.input(), file.sets())) {
      // The loop calls each stage itself. A method for the whole line would be compiled with all
      // stages inside it, and again after each rare case, which costs seconds.
      for (Line line; (line = lines.next()) != null; ) {
        Kind kind = line.kind;
        if (kind == Kind.UNFIT) {
          takeUnfit(line);
          continue;
        }
        close();
        PatternSet set = file.sets().get(line.set);
        continuable = set.multiline();
        long timeNs =
            line.isDated()
                ? timeline.written(line, set.timeFormatOf(line))
                : kind == Kind.EVENT ? timeline.inferred(line) : Timeline.UNKNOWN;
        if (kind == Kind.EVENT && timeNs != Timeline.UNKNOWN) {
          takeEvent(events.row(line, set.ruleOf(line), timeNs), line, set);
        } else if (kind == Kind.EVENT) {
          undated.add(line, line.from);
          undatedWayOut = timeline.wayOut();
        } else if (kind == Kind.CHATTER) {
          chatter.add(line, line.message);
        }
      }
      close();
      twins.finish();
      if (lines.damaged()) {
        sink.warn(
            "%s is cut off or damaged after line %d; skipped the rest"
                .formatted(file.input().name(), lines.count()));
      }
      account(lines.count());
    }
  }

  private void takeUnfit(Line line) {
    if (continuable && line.bytes[line.from] <= ' ' && line.bytes[line.from] > 0) {
      extend(line);
    } else {
      unfit.add(line, line.from);
    }
  }

  private void takeEvent(EventRow row, Line line, PatternSet set) {
    eventLines++;
    if (set.distinct() && isRepeat(row)) {
      repeats++;
    } else if (set.ruleOf(line).twin()) {
      twins.add(row, set.ruleOf(line), line.whole(Field.LID), events.name(line, Field.DEVICE));
    } else if (continuable) {
      open = row;
    } else {
      sink.add(row);
    }
  }

  /** Memory is bounded, so a repeat is found within at least the last six million events. */
  private boolean isRepeat(EventRow row) {
    if (seen.size() == MOST_DISTINCT) {
      seenEarlier = seen;
      seen = new LongOpenHashSet();
    }
    long key = Scan.mix(Scan.mix(0, row.timeNs()), Objects.hashCode(row.node()));
    key = Scan.mix(Scan.mix(key, Objects.hashCode(row.text())), Objects.hashCode(row.port()));
    return !seen.add(key) || seenEarlier.contains(key);
  }

  private void extend(Line line) {
    EventRow row = open;
    if (row != null && Objects.requireNonNull(row.text()).length() < LONGEST_TEXT) {
      String more = line.text(line.from, Math.min(line.to, line.from + LONGEST_TEXT));
      open =
          new EventRow(
              row.timeNs(),
              row.node(),
              row.port(),
              row.type(),
              row.severity(),
              row.count(),
              Secrets.masked(row.text() + " " + more),
              row.nodeName(),
              row.peer(),
              row.peerPort(),
              row.code(),
              row.stuck());
    }
  }

  private void close() {
    if (open != null) {
      sink.add(open);
      open = null;
    }
  }

  private void account(long lines) {
    String name = file.input().name();
    String all = Human.count(lines, "line");
    file.sets().forEach(set -> set.doubts().forEach(sink::warn));
    if (unfit.count() > 0) {
      sink.warn(
          "%s: skipped %s of %s that matched no pattern: %s"
              .formatted(name, Human.count(unfit.count()), all, unfit.commonest()));
    }
    if (undated.count() > 0) {
      sink.warn(
          "%s: skipped %s whose time cannot be read (%s): %s"
              .formatted(
                  name, Human.count(undated.count(), "line"), undatedWayOut, undated.commonest()));
    }
    if (eventLines > 0) {
      timeline.assumptions().forEach(sink::warn);
    }
    if (chatter.count() > 0) {
      sink.warn(
          RowSink.NOTE
              + "%s: %s of %s are in good form but match no pattern of an event: %s"
                  .formatted(name, Human.count(chatter.count()), all, chatter.commonest()));
    }
    if (repeats > 0) {
      sink.warn(
          RowSink.NOTE
              + "%s: %s of %s of events repeat another, and count once"
                  .formatted(name, Human.count(repeats), Human.count(eventLines, "line")));
    }
  }
}
