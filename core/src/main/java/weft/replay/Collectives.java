package weft.replay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weft.diagnose.time.MpiFamily;
import weft.replay.Collective.Member;
import weft.table.CommunicatorRow;

/**
 * Finds the calls that make up each collective: every member's n-th of that name on that
 * communicator or file.
 */
final class Collectives {
  private static final String EARLIER =
      """
      SELECT endpoint, name, comm, file, count(*) FROM calls
      WHERE api IN ('mpi', 'mpiio') AND %s AND start_ns + duration_ns < ? AND %s
      GROUP BY ALL
      """;

  private static final String SIZES =
      "SELECT endpoint, call, bytes FROM collectives WHERE %s AND time_ns BETWEEN ? AND ?";

  interface Finder {
    @Nullable Call find(int endpoint, @Nullable Long seq);
  }

  private record Earlier(
      int endpoint, String name, @Nullable Integer comm, @Nullable String file, long calls) {}

  private record Size(int endpoint, @Nullable Long call, long bytes) {}

  private record Series(String name, @Nullable Integer comm, @Nullable String file) {}

  private record Turn(int endpoint, Series series) {}

  private record Key(Series series, long number) {}

  private record Entry(Instance instance, int endpoint, @Nullable Long doneSeq) {}

  private static final class Instance {
    final Map<Integer, Call> byRank = new LinkedHashMap<>(4);
    int root;
    long bytes;
    int givers;

    /** Its messages are in the run, one by one. */
    boolean spelledOut;
  }

  private final Excerpt excerpt;
  private final Spread spread;
  private final Finder finder;
  private final boolean sockets;
  private final Map<String, Boolean> isCollective = new HashMap<>();
  private final Map<Turn, Long> turns = new HashMap<>();
  private final Map<Key, Instance> instances = new LinkedHashMap<>();
  private final Map<Call, Entry> entries = new HashMap<>();

  Collectives(Excerpt excerpt, Spread spread, Finder finder) {
    this.excerpt = excerpt;
    this.spread = spread;
    this.finder = finder;
    Subject subject = excerpt.subject();
    sockets = subject.usesSockets();
    String sql = EARLIER.formatted(subject.job().owns("endpoint"), MpiFamily.COLLECTIVE.sql());
    for (Earlier row : subject.data().list(Earlier.class, sql, excerpt.range().startNs())) {
      turns.put(new Turn(row.endpoint, new Series(row.name, row.comm, row.file)), row.calls);
    }
  }

  /** Takes each rank's calls in order. */
  void add(TraceReader.Row row, Call call) {
    if (!isCollective.computeIfAbsent(call.name, MpiFamily.COLLECTIVE::includes)
        || (row.comm() == null && row.file() == null)) {
      return;
    }
    Series series = new Series(call.name, row.comm(), row.file());
    long number = turns.merge(new Turn(row.endpoint(), series), 1L, Long::sum);
    Instance instance = instances.computeIfAbsent(new Key(series, number), key -> new Instance());
    instance.byRank.put(call.rank, call);
    instance.root = Objects.requireNonNullElse(row.root(), instance.root);
    boolean blocks = !call.name.startsWith("MPI_I") || call.name.startsWith("MPI_Intercomm");
    entries.put(
        call, new Entry(instance, row.endpoint(), blocks ? (Long) row.seq() : row.doneCall()));
  }

  void spellOut(Call post) {
    Entry entry = entries.get(post);
    if (entry != null) {
      entry.instance.spelledOut = true;
    }
  }

  /** The call that completes a member's part. */
  @Nullable Call done(Call post) {
    Entry entry = entries.get(post);
    return entry == null ? null : finder.find(entry.endpoint, entry.doneSeq);
  }

  /** Another rank's call in the same collective. */
  @Nullable Call counterpart(Call post, int rank) {
    Entry entry = entries.get(post);
    return entry == null ? null : entry.instance.byRank.get(rank);
  }

  /** Makes the calls wait for each other. None of them began before {@code earliestNs}. */
  List<Collective> link(long earliestNs) {
    Subject subject = excerpt.subject();
    String sql = SIZES.formatted(subject.job().owns("endpoint"));
    subject.data().forEach(Size.class, this::size, sql, earliestNs, excerpt.range().endNs());
    Map<Integer, List<Integer>> communicators = communicators();
    List<Collective> all = new ArrayList<>();
    instances.forEach(
        (key, instance) -> {
          if (!instance.spelledOut && instance.byRank.size() > 1) {
            List<Integer> ranks = communicators.getOrDefault(key.series.comm, List.of());
            all.add(
                withRounds(all.size(), key.series.name, instance, ranks)
                    .orElseGet(() -> meeting(all.size(), instance)));
          }
        });
    return all;
  }

  private void size(Size row) {
    Entry entry = entries.get(finder.find(row.endpoint, row.call));
    if (entry != null) {
      entry.instance.bytes += row.bytes;
      entry.instance.givers++;
    }
  }

  /** The ranks of each by position, with -1 for one that is unknown or on an intercommunicator. */
  private Map<Integer, List<Integer>> communicators() {
    Map<Integer, Integer> indexes = excerpt.subject().indexes();
    Map<Integer, List<Integer>> members = new HashMap<>();
    excerpt
        .subject()
        .data()
        .forEach(
            CommunicatorRow.class,
            row ->
                members
                    .computeIfAbsent(row.id(), id -> new ArrayList<>())
                    .add(row.side() == null ? indexes.getOrDefault(row.endpoint(), -1) : -1),
            "FROM communicators WHERE id IN (SELECT comm FROM calls WHERE %s AND start_ns + duration_ns >= ? AND start_ns <= ?) ORDER BY id, position"
                .formatted(excerpt.subject().job().owns("endpoint")),
            excerpt.range().startNs(),
            excerpt.range().endNs());
    return members;
  }

  private Optional<Collective> withRounds(
      int id, String name, Instance instance, List<Integer> ranks) {
    long bytes = instance.bytes / Math.max(1, instance.givers);
    Optional<Algorithm> algorithm = Algorithm.of(name, ranks.size(), bytes);
    if (algorithm.isEmpty()
        || ranks.size() != instance.byRank.size()
        || !instance.byRank.keySet().containsAll(ranks)) {
      return Optional.empty();
    }
    List<Member> members = new ArrayList<>();
    for (int rank : ranks) {
      Call post = Objects.requireNonNull(instance.byRank.get(rank));
      members.add(new Member(post, done(post)));
    }
    Collections.rotate(members, -instance.root);
    Collective collective =
        new Collective(
            id,
            algorithm.get(),
            bytes,
            members,
            sockets
                ? SocketOrder.answerer(algorithm.get(), bytes, members, spread)
                : Algorithm.NOBODY);
    enlist(collective, algorithm.get().volume(members.size(), bytes));
    return Optional.of(collective);
  }

  /** Who left after the last had come waits for it, and then takes as long as it did. */
  private Collective meeting(int id, Instance instance) {
    long lastNs = instance.byRank.values().stream().mapToLong(c -> c.startNs).max().orElseThrow();
    List<Member> members = new ArrayList<>();
    for (Call post : instance.byRank.values()) {
      Call done = done(post);
      if (done != null && done.endNs >= lastNs) {
        done.afterNs = done.endNs - Math.max(lastNs, done.startNs);
        members.add(new Member(post, done));
      } else {
        members.add(new Member(post, null));
      }
    }
    Collective collective = new Collective(id, null, 0, members, Algorithm.NOBODY);
    enlist(collective, 0);
    return collective;
  }

  private void enlist(Collective collective, long bytes) {
    boolean remote = spread.apart(collective);
    for (int position = 0; position < collective.members().size(); position++) {
      Member member = collective.members().get(position);
      member.post().parts.add(new Call.Part(collective, position));
      if (member.done() != null) {
        member.done().await(bytes, remote);
        member.done().joined.add(collective);
        member.done().receivesAny |= collective.receivesAt(position);
      }
    }
  }
}
