package weft.fabric;

/**
 * A switch or a channel adapter.
 *
 * @param id its index in {@link Fabric#nodes()}
 * @param name unique in its fabric, and the key of its rows in a run
 */
public record Node(int id, String name, boolean isSwitch) {}
