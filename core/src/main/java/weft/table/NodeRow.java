package weft.table;

import org.jspecify.annotations.Nullable;

/** A switch or an adapter of the fabric. */
public record NodeRow(
    String node,
    String kind,
    @Nullable String name,
    @Nullable String host,
    @Nullable String guid,
    @Nullable Integer lid)
    implements Row {
  public static final String SWITCH = "switch";
  public static final String ADAPTER = "adapter";
}
