package weft.traffic;

import static weft.traffic.BinnedMatrix.Bin.NO_ADAPTER;

import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.hosts.HostNames;
import weft.run.Dataset;

/** The rows of a matrix, which are also its columns, and the row that each endpoint falls in. */
final class Axis {
  // A silent rank keeps its row. Other endpoints, such as a launcher, need traffic to get one.
  private static final String ENDPOINTS =
      """
      SELECT id, %s, job, address FROM (
        SELECT id FROM endpoints WHERE rank IS NOT NULL
        UNION SELECT src FROM messages
        UNION SELECT dst FROM messages
        UNION SELECT endpoint FROM communicators)
      LEFT JOIN endpoints USING (id) WHERE %s
      """;
  private static final String RANK = "rank, CASE WHEN rank IS NULL THEN address END";
  private static final String HOST = "NULL::INTEGER, coalesce(host, address)";

  private record Endpoint(
      int id,
      @Nullable Integer rank,
      @Nullable String name,
      @Nullable String job,
      @Nullable String address) {}

  private record Place(@Nullable String job, @Nullable String address) {}

  private final List<Party> parties;
  private final List<List<Endpoint>> members;
  private final Int2IntMap partyOfEndpoint;
  private final int partiesPerRow;

  private Axis(
      List<Party> parties,
      List<List<Endpoint>> members,
      Int2IntMap partyOfEndpoint,
      int partiesPerRow) {
    this.parties = parties;
    this.members = members;
    this.partyOfEndpoint = partyOfEndpoint;
    this.partiesPerRow = partiesPerRow;
  }

  /** One row for each party. */
  static Axis of(Dataset data, Selection selection) {
    Map<Party, List<Endpoint>> byParty = new HashMap<>();
    data.forEach(
        Endpoint.class,
        each ->
            byParty
                .computeIfAbsent(new Party(each.rank(), each.name()), party -> new ArrayList<>())
                .add(each),
        ENDPOINTS.formatted(
            selection.by() == Selection.By.RANK ? RANK : HOST, selection.inJob("id")),
        selection.parameters());
    List<Party> parties = byParty.keySet().stream().sorted(Party.ORDER).toList();
    List<List<Endpoint>> members = parties.stream().map(byParty::get).toList();
    Int2IntMap partyOfEndpoint = new Int2IntLinkedOpenHashMap();
    partyOfEndpoint.defaultReturnValue(PeerGroup.UNKNOWN);
    for (int party = 0; party < parties.size(); party++) {
      for (Endpoint member : members.get(party)) {
        partyOfEndpoint.put(member.id(), party);
      }
    }
    return new Axis(parties, members, partyOfEndpoint, 1);
  }

  /** The same parties in at most {@code maxRows} rows, all but the last of one size. */
  Axis binned(int maxRows) {
    int perRow = Math.max(1, (parties.size() - 1) / maxRows + 1);
    return new Axis(parties, members, partyOfEndpoint, perRow);
  }

  int rows() {
    return (parties.size() + partiesPerRow - 1) / partiesPerRow;
  }

  /** {@link PeerGroup#UNKNOWN} for an endpoint that is not selected. */
  int rowOf(int endpoint) {
    int party = partyOfEndpoint.get(endpoint);
    return party == PeerGroup.UNKNOWN ? party : party / partiesPerRow;
  }

  int[] endpoints() {
    return partyOfEndpoint.keySet().toIntArray();
  }

  List<Party> parties() {
    return parties;
  }

  /** For each party, whether it is a rank or host of ranks that is not behind this address. */
  List<Boolean> awayFrom(String address) {
    return members.stream()
        .map(
            own ->
                own.stream()
                    .allMatch(
                        each ->
                            each.job() != null
                                && each.address() != null
                                && !each.address().equals(address)))
        .toList();
  }

  /** The jobs whose ranks are parties and were seen on the wire. */
  List<String> capturedJobs() {
    return members.stream()
        .flatMap(List::stream)
        .filter(each -> each.rank() != null && each.address() != null && each.job() != null)
        .map(Endpoint::job)
        .distinct()
        .sorted(HostNames.ORDER)
        .toList();
  }

  List<BinnedMatrix.Bin> bins() {
    Map<Set<Place>, Integer> adapters = new HashMap<>();
    List<BinnedMatrix.Bin> bins = new ArrayList<>();
    for (int first = 0; first < parties.size(); first += partiesPerRow) {
      int end = Math.min(parties.size(), first + partiesPerRow);
      Set<Place> places = places(first, end);
      int adapter =
          isOneAdapterPerJob(places)
              ? adapters.computeIfAbsent(places, unseen -> adapters.size())
              : NO_ADAPTER;
      bins.add(
          new BinnedMatrix.Bin(parties.get(first), parties.get(end - 1), end - first, adapter));
    }
    return List.copyOf(bins);
  }

  private Set<Place> places(int firstParty, int endParty) {
    Set<Place> places = new HashSet<>();
    IntStream.range(firstParty, endParty)
        .forEach(
            party -> members.get(party).forEach(m -> places.add(new Place(m.job(), m.address()))));
    return places;
  }

  /** Jobs do not talk to each other, so a rank that sums several may have an adapter in each. */
  private static boolean isOneAdapterPerJob(Set<Place> places) {
    return places.stream().allMatch(place -> place.address() != null)
        && places.stream().map(Place::job).distinct().count() == places.size();
  }
}
