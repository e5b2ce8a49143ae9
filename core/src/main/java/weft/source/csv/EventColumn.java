package weft.source.csv;

import java.util.List;

/** The columns of a table of events. */
enum EventColumn implements NamedColumns.Named {
  TIME("timestamp datetime eventtime time timens times timems ts epoch when"),
  /** The whole time, or the day of a {@link #TIME} that is only a clock's. */
  DATE("date day"),
  NODE("node guid nodeguid nodeid switch host hostname nodename cname component device source"),
  NODE_NAME("nodename"),
  PORT("port portnum portnumber portno"),
  TYPE("type eventtype event kind category"),
  SEVERITY("severity level"),
  COUNT("count occurrences increase delta"),
  TEXT("text message msg description details"),
  PEER("peer peernode peername"),
  PEER_PORT("peerport"),
  CODE("code counter");

  private final String headings;

  EventColumn(String headings) {
    this.headings = headings;
  }

  @Override
  public List<String> headings() {
    return List.of(headings.split(" "));
  }
}
