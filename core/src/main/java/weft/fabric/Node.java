package weft.fabric;

/**
 * A switch or a channel adapter.
 *
 * @param id its index in {@link Fabric#nodes()}
 * @param name unique in its fabric
 */
public record Node(int id, String name, boolean isSwitch) {}
