package weft.faults;

/** What events can be counted by. */
public enum Key {
  TYPE("type"),
  NODE("node_id"),
  PORT("port_id"),
  /** Both ends of a cable together. */
  LINK("link_id"),
  CABINET("cabinet"),
  /** A switch with its adapters. */
  SWITCH("switch_name"),
  /** In UTC. */
  DAY("day");

  final String column;

  Key(String column) {
    this.column = column;
  }
}
