package weft.fabric;

/**
 * An adapter's port that is cabled to a switch.
 *
 * @param adapter tells the terminals of a host apart, as in {@code HOST:ADAPTER}
 * @param node the adapter
 * @param channel from the adapter to its switch
 */
public record Terminal(int id, String host, String adapter, int node, int channel) {}
