package weft.traffic;

import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;

/** The rows of a matrix, which are also its columns, and the row that each endpoint falls in. */
final class Axis {
  // A silent rank keeps its row. Other endpoints, such as a launcher, need traffic to get one.
  private static final String ENDPOINTS =
      """
      SELECT id, %s FROM (
        SELECT id FROM endpoints WHERE rank IS NOT NULL
        UNION SELECT src FROM messages
        UNION SELECT dst FROM messages
        UNION SELECT endpoint FROM communicators)
      LEFT JOIN endpoints USING (id)
      """;
  private static final String RANK = "rank, CASE WHEN rank IS NULL THEN address END";
  private static final String HOST = "NULL::INTEGER, coalesce(host, address)";

  private record Endpoint(int id, @Nullable Integer rank, @Nullable String name) {
    Party party() {
      return new Party(rank, name);
    }
  }

  private final List<Party> parties;
  private final Int2IntMap partyOfEndpoint;
  private final int partiesPerRow;

  private Axis(List<Party> parties, Int2IntMap partyOfEndpoint, int partiesPerRow) {
    this.parties = parties;
    this.partyOfEndpoint = partyOfEndpoint;
    this.partiesPerRow = partiesPerRow;
  }

  /** One row for each party. */
  static Axis of(Dataset data, Selection.By by) {
    List<Endpoint> endpoints =
        data.list(Endpoint.class, ENDPOINTS.formatted(by == Selection.By.RANK ? RANK : HOST));
    List<Party> parties =
        endpoints.stream().map(Endpoint::party).distinct().sorted(Party.ORDER).toList();
    Object2IntOpenHashMap<Party> positions = new Object2IntOpenHashMap<>();
    parties.forEach(party -> positions.put(party, positions.size()));
    Int2IntMap partyOfEndpoint = new Int2IntLinkedOpenHashMap();
    endpoints.forEach(each -> partyOfEndpoint.put(each.id(), positions.getInt(each.party())));
    return new Axis(parties, partyOfEndpoint, 1);
  }

  /** The same parties in at most {@code maxRows} rows, all but the last of one size. */
  Axis binned(int maxRows) {
    return new Axis(parties, partyOfEndpoint, Math.max(1, (parties.size() - 1) / maxRows + 1));
  }

  int rows() {
    return (parties.size() + partiesPerRow - 1) / partiesPerRow;
  }

  int rowOf(int endpoint) {
    return partyOfEndpoint.get(endpoint) / partiesPerRow;
  }

  int[] endpoints() {
    return partyOfEndpoint.keySet().toIntArray();
  }

  List<Party> parties() {
    return parties;
  }

  List<BinnedMatrix.Bin> bins() {
    List<BinnedMatrix.Bin> bins = new ArrayList<>();
    for (int first = 0; first < parties.size(); first += partiesPerRow) {
      int size = Math.min(partiesPerRow, parties.size() - first);
      bins.add(new BinnedMatrix.Bin(parties.get(first), parties.get(first + size - 1), size));
    }
    return List.copyOf(bins);
  }
}
