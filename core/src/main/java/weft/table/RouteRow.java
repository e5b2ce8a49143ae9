package weft.table;

/** An entry of a switch's forwarding table. */
public record RouteRow(String node, String destination, int port) implements Row {
  /** How {@code destination} names a port of an adapter. */
  public static String destination(String adapter, int port) {
    return adapter + "[" + port + "]";
  }
}
