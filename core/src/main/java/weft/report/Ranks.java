package weft.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.run.Dataset;
import weft.units.Human;

/**
 * The endpoints whose time the report accounts for, in order: the recorded ranks of each run, or
 * its processes if it has no ranks. A launcher beside ranks is left out.
 */
final class Ranks {
  /**
   * Gives {@code id, run, source_id, start_ns, end_ns} and a {@code position} in the order, from 0.
   */
  static final String QUERY =
      """
      SELECT id, run, job, rank, host, program, pid, source_id,
        coalesce(start_ns, first_ns) AS start_ns, coalesce(end_ns, last_ns) AS end_ns,
        row_number() OVER (
          ORDER BY run, job, source_id, rank, host, coalesce(start_ns, first_ns), id) - 1 AS position
      FROM (
        SELECT *, count(rank) OVER (PARTITION BY run) AS ranks FROM endpoints
        LEFT JOIN (
          SELECT endpoint, min(start_ns) AS first_ns, max(end_ns) AS last_ns FROM profile
          GROUP BY endpoint) ON id = endpoint
        WHERE start_ns IS NOT NULL OR endpoint IS NOT NULL)
      WHERE rank IS NOT NULL OR ranks = 0
      """;

  private static final int MAX_NAMED = 4;

  record Member(
      int id,
      String run,
      @Nullable String job,
      @Nullable Integer rank,
      @Nullable String host,
      @Nullable String program,
      @Nullable Integer pid,
      int source) {}

  /**
   * Neighbours that share a row or a bar.
   *
   * @param tick short, for an axis
   */
  record Group(String tick, String label, List<Member> members) {}

  private final List<Member> members;
  private final boolean severalRuns;
  private final boolean severalJobs;

  private Ranks(List<Member> members) {
    this.members = members;
    severalRuns = distinct(Member::run) > 1;
    severalJobs = distinct(Ranks::world) > distinct(Member::run);
  }

  static Ranks of(Dataset data) {
    return new Ranks(data.list(Member.class, QUERY + "ORDER BY position"));
  }

  /** Those with these ids, named as if there were no others. */
  Ranks only(Set<Integer> ids) {
    return new Ranks(members.stream().filter(member -> ids.contains(member.id())).toList());
  }

  List<Member> members() {
    return members;
  }

  /** "rank" or "process". */
  String noun() {
    return members.stream().allMatch(member -> member.rank() != null) ? "rank" : "process";
  }

  String plural() {
    return noun().equals("rank") ? "ranks" : "processes";
  }

  /** "1 rank", "4 processes". */
  String counted(long count) {
    return Human.count(count) + " " + (count == 1 ? noun() : plural());
  }

  /** "rank 3", with its job and run where there are several. */
  String name(Member member) {
    String name =
        member.rank() != null
            ? "rank " + member.rank()
            : "process " + number(member) + inBrackets(member.program());
    return name + origin(member);
  }

  String nameWithHost(Member member) {
    return name(member) + (member.host() == null ? "" : " on " + member.host());
  }

  /** "rank 0, rank 1, rank 2, …". */
  String firstNames(List<Member> some) {
    return some.stream().limit(MAX_NAMED).map(this::name).collect(Collectors.joining(", "))
        + (some.size() > MAX_NAMED ? ", …" : "");
  }

  /** How many neighbours share a group if there may be {@code limit} groups. */
  int groupSize(int limit) {
    return Math.max(1, (members.size() + limit - 1) / limit);
  }

  /** Group {@code i} holds the members whose position, divided by the size, is {@code i}. */
  List<Group> groups(int size) {
    List<Group> groups = new ArrayList<>();
    for (int start = 0; start < members.size(); start += size) {
      List<Member> group = members.subList(start, Math.min(members.size(), start + size));
      groups.add(new Group(tickPrefix(group.get(0)) + tick(group.get(0)), label(group), group));
    }
    return groups;
  }

  private String tickPrefix(Member member) {
    return (severalRuns ? member.run() + " " : "")
        + (severalJobs && member.job() != null ? member.job() + " " : "");
  }

  private String label(List<Member> group) {
    Member first = group.get(0);
    Member last = group.get(group.size() - 1);
    if (group.size() == 1) {
      return nameWithHost(first);
    }
    return first.rank() != null && origin(first).equals(origin(last))
        ? "ranks " + first.rank() + " to " + last.rank() + origin(first)
        : name(first) + " to " + name(last);
  }

  private String origin(Member member) {
    String job = member.job() != null ? " of job " + member.job() : " of source " + member.source();
    return (severalJobs && (member.job() != null || member.rank() != null) ? job : "")
        + (severalRuns ? " in " + member.run() : "");
  }

  private static String world(Member member) {
    return member.run() + '/' + member.job() + '/' + member.source();
  }

  /** A process is better known by its program than by its id. */
  private static String tick(Member member) {
    return member.rank() == null && member.program() != null ? member.program() : number(member);
  }

  private static String number(Member member) {
    Integer number = member.rank() != null ? member.rank() : member.pid();
    return String.valueOf(Objects.requireNonNullElse(number, member.id()));
  }

  private static String inBrackets(@Nullable String program) {
    return program == null ? "" : " (" + program + ")";
  }

  private long distinct(Function<Member, String> key) {
    return members.stream().map(key).distinct().count();
  }
}
