package weft.diagnose.compute;

import java.util.List;
import weft.diagnose.rule.Finding;
import weft.diagnose.time.Rank;
import weft.hosts.HostList;
import weft.hosts.RankSet;
import weft.units.Human;

/** Pieces of the compute rules' sentences. */
final class Words {
  private static final int MOST_NAMED = 6;

  private Words() {}

  static String time(double ns) {
    return Human.duration(ns / 1e9);
  }

  static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  static String ranks(List<Rank> ranks) {
    return RankSet.of(Finding.numbers(ranks)).describe(MOST_NAMED);
  }

  static String hosts(List<String> hosts) {
    if (hosts.size() > MOST_NAMED) {
      return Human.count(hosts.size(), "host");
    }
    return (hosts.size() == 1 ? "host " : "hosts ") + HostList.compress(hosts);
  }

  static String ranksAndHosts(List<Rank> ranks) {
    List<String> hosts = Finding.hosts(ranks);
    return ranks(ranks) + (hosts.isEmpty() ? "" : " on " + hosts(hosts));
  }

  static String capital(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
