package weft.table;

/** An entry of a switch's forwarding table. */
public record RouteRow(String node, String destination, int port) implements Row {}
