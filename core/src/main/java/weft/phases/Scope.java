package weft.phases;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.hosts.HostNames;
import weft.run.Dataset;

/** Traffic that has phases of its own: one job's, one run's storage traffic, or a run's rest. */
final class Scope {
  static final String STORAGE = "storage";

  private static final String OTHER = "other";

  /** A rank far beyond those seen is damage, and must not size the matrix. */
  private static final int MAX_RANKS_PER_RANK_SEEN = 64;

  /** Whether a message is within a job, given the endpoints at its two ends. */
  private static final String IN_JOB =
      "(sender.rank IS NOT NULL AND receiver.rank IS NOT NULL"
          + " AND sender.job IS NOT DISTINCT FROM receiver.job)";

  /** Each scope costs queries, and a folder of I/O logs has thousands of jobs that send nothing. */
  private static final String RANKS =
      """
      SELECT id, run, coalesce(job, ''), rank, address, host FROM endpoints WHERE rank >= 0
      QUALIFY bool_or(id IN (SELECT src FROM messages UNION SELECT endpoint FROM collectives))
        OVER (PARTITION BY run, coalesce(job, ''))
      ORDER BY ALL
      """;

  private static final String OUTSIDE_JOBS =
      """
      SELECT DISTINCT id, run, scope, rank, address, host FROM endpoints JOIN (
        SELECT DISTINCT unnest([src, dst]) AS id, if(kind = 'storage', '%s', '%s') AS scope
        FROM messages
        JOIN endpoints sender ON sender.id = src JOIN endpoints receiver ON receiver.id = dst
        WHERE kind = 'storage' OR NOT %s) USING (id)
      ORDER BY ALL
      """
          .formatted(STORAGE, OTHER, IN_JOB);

  private record Member(
      int id,
      String run,
      String scope,
      @Nullable Integer rank,
      @Nullable String address,
      @Nullable String host) {
    String label() {
      if (rank != null) {
        return rank.toString();
      }
      return address != null ? address : host != null ? host : "?";
    }
  }

  private final String name;
  private final boolean job;
  private final List<Member> members;
  private final int[] positions;

  private Scope(List<Member> unordered, boolean job, boolean severalRuns) {
    this.job = job;
    members =
        unordered.stream().sorted(Comparator.comparing(Member::label, HostNames.ORDER)).toList();
    Member first = members.get(0);
    name = severalRuns ? (first.run() + " " + first.scope()).strip() : first.scope();
    int[] ranks = members.stream().mapToInt(each -> each.rank == null ? 0 : each.rank).toArray();
    boolean byRank =
        job && IntStream.of(ranks).allMatch(r -> r / MAX_RANKS_PER_RANK_SEEN < ranks.length);
    positions = byRank ? ranks : IntStream.range(0, ranks.length).toArray();
  }

  static List<Scope> all(Dataset data) {
    boolean severalRuns = data.manifests().size() > 1;
    List<Scope> scopes = new ArrayList<>();
    groups(data, RANKS).forEach(group -> scopes.add(new Scope(group, true, severalRuns)));
    groups(data, OUTSIDE_JOBS).forEach(group -> scopes.add(new Scope(group, false, severalRuns)));
    return scopes;
  }

  String name() {
    return name;
  }

  boolean isJob() {
    return job;
  }

  /** SQL for the members: {@code id}, {@code job}, {@code rank} and their {@code place}. */
  String membersSql() {
    return """
        SELECT id, job, rank, place FROM endpoints
        JOIN (SELECT unnest('%s'::INTEGER[]) AS id, unnest('%s'::INTEGER[]) AS place) USING (id)
        """
        .formatted(members.stream().map(Member::id).toList(), Arrays.toString(positions));
  }

  /** SQL that picks this scope's messages among those between two of its members. */
  String conditionSql() {
    if (job) {
      return "kind <> 'storage'";
    }
    return members.get(0).scope().equals(STORAGE)
        ? "kind = 'storage'"
        : "kind <> 'storage' AND NOT " + IN_JOB;
  }

  /**
   * @param vantage the address of the only host that was captured, if so
   */
  Parties parties(@Nullable String vantage) {
    int size = IntStream.of(positions).max().orElseThrow() + 1;
    List<String> labels = new ArrayList<>(Collections.nCopies(size, "?"));
    int[] adapters = new int[size];
    Arrays.fill(adapters, Parties.ABSENT);
    BitSet present = new BitSet();
    Map<String, Integer> firstWithAddress = new HashMap<>();
    for (int i = 0; i < positions.length; i++) {
      int at = positions[i];
      String address = members.get(i).address();
      labels.set(at, members.get(i).label());
      adapters[at] = address == null ? at : firstWithAddress.computeIfAbsent(address, key -> at);
      present.set(at);
    }
    int seen = job ? firstWithAddress.getOrDefault(vantage, Parties.ABSENT) : Parties.ABSENT;
    return new Parties(labels, adapters, present, seen);
  }

  private static Collection<List<Member>> groups(Dataset data, String sql) {
    Function<Member, List<String>> key = member -> List.of(member.run(), member.scope());
    return data.list(Member.class, sql).stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }
}
