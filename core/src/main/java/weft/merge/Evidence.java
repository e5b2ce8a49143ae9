package weft.merge;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import weft.table.TimeRange;

/** All that is known about the order of moments on different hosts, on disk for repeated passes. */
final class Evidence implements AutoCloseable {
  static final int NO_HOST = -1;
  private static final int WIDTH = 4;

  /** Records of sending host, time sent, receiving host and apparent delay. */
  private final Spool messages;

  /** Records of meeting number, host, entry and exit. */
  private final Spool meetings;

  private final long[] record = new long[WIDTH];
  private final long[] firstNs;
  private final long[] lastNs;
  private final ClockMap[] unaligned;
  private Spool.Segment allMessages = new Spool.Segment(0, 0);
  private Spool.Segment allMeetings = new Spool.Segment(0, 0);
  private long meetingCount;
  private boolean contradictsClocks;

  Evidence(Path scratch, int hostCount) {
    messages = new Spool(scratch, WIDTH);
    meetings = new Spool(scratch, WIDTH);
    firstNs = new long[hostCount];
    lastNs = new long[hostCount];
    Arrays.fill(firstNs, Long.MAX_VALUE);
    Arrays.fill(lastNs, Long.MIN_VALUE);
    unaligned = ClockMap.identities(hostCount);
  }

  void addMessage(int from, long sentNs, int to, long receivedNs) {
    if (from != to && from != NO_HOST && to != NO_HOST) {
      note(from, sentNs, to, receivedNs);
      write(messages, from, sentNs, to, receivedNs - sentNs);
    }
  }

  void addMeeting(Meeting meeting) {
    meeting.forEachDecisive(unaligned, this::note);
    for (int i = 0; i < meeting.size(); i++) {
      int host = meeting.host(i);
      write(meetings, meetingCount, host, meeting.enterNs(host), meeting.exitNs(host));
    }
    meetingCount++;
  }

  /** Ends the adding, and allows the passes. */
  void seal() {
    allMessages = messages.endSegment();
    allMeetings = meetings.endSegment();
  }

  int hostCount() {
    return firstNs.length;
  }

  /** Whether anything is out of order on the clocks as they are. */
  boolean contradictsClocks() {
    return contradictsClocks;
  }

  boolean covers(int host) {
    return firstNs[host] <= lastNs[host];
  }

  /** From the host's first evidence to its last, on its own clock. */
  TimeRange span(int host) {
    return covers(host) ? new TimeRange(firstNs[host], lastNs[host]) : new TimeRange(0, 0);
  }

  void forEachMessage(Precedences visitor) {
    Spool.Reader reader = messages.read(allMessages, Spool.BUFFER_BYTES);
    long[] message = reader.record;
    while (reader.next()) {
      visitor.precedes((int) message[0], message[1], (int) message[2], message[1] + message[3]);
    }
  }

  void forEachMeeting(Consumer<Meeting> visitor) {
    Spool.Reader reader = meetings.read(allMeetings, Spool.BUFFER_BYTES);
    long[] part = reader.record;
    Meeting meeting = new Meeting(hostCount());
    boolean more = reader.next();
    while (more) {
      long number = part[0];
      for (; more && part[0] == number; more = reader.next()) {
        meeting.add((int) part[1], part[2], part[3]);
      }
      visitor.accept(meeting);
      meeting.clear();
    }
  }

  @Override
  public void close() {
    try (messages) {
      meetings.close();
    }
  }

  private void note(int from, long fromNs, int to, long toNs) {
    contradictsClocks |= toNs < fromNs;
    widen(from, fromNs);
    widen(to, toNs);
  }

  private void widen(int host, long timeNs) {
    firstNs[host] = Math.min(firstNs[host], timeNs);
    lastNs[host] = Math.max(lastNs[host], timeNs);
  }

  private void write(Spool spool, long a, long b, long c, long d) {
    record[0] = a;
    record[1] = b;
    record[2] = c;
    record[3] = d;
    spool.add(record, 0);
  }
}
