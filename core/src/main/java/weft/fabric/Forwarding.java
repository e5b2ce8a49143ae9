package weft.fabric;

/** The forwarding tables of all switches. */
interface Forwarding {
  /** Ports count from 1. */
  int NO_PORT = 0;

  int port(int switchNode, int terminal);

  /** Tables held entry by entry: a row for each node, which is empty if it has no table. */
  static Forwarding of(char[][] ports) {
    return (node, terminal) -> terminal < ports[node].length ? ports[node][terminal] : NO_PORT;
  }
}
