package weft.diff;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.table.Table;
import weft.traffic.Pair;
import weft.traffic.Vantage;

/**
 * What of a job's traffic an input can show.
 *
 * @param hasCollectiveData whether collectives carry enough of the bytes to shape a phase
 * @param adapters the address of each rank that has just one
 * @param vantage the address of the only host that was captured, if so
 */
record Sight(
    boolean isCapture,
    boolean hasCollectiveData,
    Map<Integer, String> adapters,
    @Nullable String vantage) {
  private static final String ON_WIRE = "SELECT count(*) > 0 FROM messages WHERE origin = 'wire'";
  private static final String COLLECTIVE_DATA =
      """
      SELECT coalesce(sum(bytes) FILTER (collective) > 0.01 * sum(bytes), false) FROM (
        SELECT bytes, kind = 'collective' AS collective FROM messages
        UNION ALL SELECT bytes, true FROM collectives)
      """;
  private static final String ADAPTERS =
      """
      SELECT rank, min(address) FROM endpoints WHERE rank IS NOT NULL AND address IS NOT NULL
      GROUP BY rank HAVING count(DISTINCT address) = 1
      """;

  private record Adapter(int rank, String address) {}

  static Sight of(Dataset data) {
    Map<Integer, String> adapters = new HashMap<>();
    data.forEach(Adapter.class, each -> adapters.put(each.rank(), each.address()), ADAPTERS);
    return new Sight(
        data.count(Table.FLOWS) > 0 || data.list(Boolean.class, ON_WIRE).get(0),
        data.list(Boolean.class, COLLECTIVE_DATA).get(0),
        adapters,
        Vantage.of(data).orElse(null));
  }

  boolean sees(Pair pair) {
    String from = adapters.get(pair.src().rank());
    String to = adapters.get(pair.dst().rank());
    if (!isCapture || from == null || to == null) {
      return true;
    }
    return !from.equals(to) && (vantage == null || vantage.equals(from) || vantage.equals(to));
  }
}
