package weft.topology;

import java.util.HashMap;
import java.util.Map;
import weft.run.Dataset;

/** Counters name a switch by its key, which is a GUID on a real fabric. People know its name. */
public final class SwitchNames {
  private static final String NAMES =
      """
      SELECT node, CASE WHEN count(DISTINCT node) OVER (PARTITION BY name) > 1
        THEN name || ' ' || node ELSE name END
      FROM nodes WHERE kind = 'switch' AND name IS NOT NULL
      """;

  private record Named(String node, String name) {}

  private final Map<String, String> names = new HashMap<>();

  public SwitchNames(Dataset data) {
    data.forEach(Named.class, each -> names.put(each.node, each.name), NAMES);
  }

  /** Any other host keeps its name. */
  public String of(String host) {
    return names.getOrDefault(host, host);
  }
}
