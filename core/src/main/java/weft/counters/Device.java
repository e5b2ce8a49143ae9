package weft.counters;

/**
 * What a group of counters belongs to, in one run.
 *
 * @param name such as {@code cxi0}, {@code mlx5_0:1}, {@code eth0}, {@code tcp}, {@code cpu} or
 *     {@code lustre:scratch}
 * @param cassiniVersion the generation of a Slingshot adapter; 0 if unknown or another device
 */
public record Device(String run, String host, String name, long cassiniVersion) {}
