package weft.diagnose.rule;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import weft.diagnose.time.Rank;
import weft.hosts.HostList;
import weft.hosts.RankSet;
import weft.units.Human;

/** Pieces of the rules' sentences. */
public final class Words {
  private static final int MOST_NAMED = 6;

  private Words() {}

  public static String time(double ns) {
    return Human.seconds(ns / 1e9);
  }

  /** As {@link #time}, and on into minutes and hours. */
  public static String duration(double ns) {
    return Human.duration(ns / 1e9);
  }

  public static String factor(double factor) {
    return String.format(Locale.ROOT, factor < 10 ? "%.1f" : "%.0f", factor);
  }

  public static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  /** Opens a sentence, as in "31% of this job's time went to". */
  public static String cost(Subject subject, double lostNs) {
    return percent(subject.share(lostNs)) + " of this job's time went to";
  }

  /** "host n12", "hosts n[12-15]", or past a few names "hosts n[1,5] and 40 more". */
  public static String hosts(Collection<String> hosts) {
    List<String> all = hosts.stream().distinct().toList();
    int named = Math.min(all.size(), MOST_NAMED);
    return (all.size() == 1 ? "host " : "hosts ")
        + HostList.compress(all.subList(0, named))
        + (named < all.size() ? " and " + (all.size() - named) + " more" : "");
  }

  /** As {@link #hosts}, but past a few names only "46 hosts". */
  public static String hostsOrCount(List<String> hosts) {
    return hosts.size() > MOST_NAMED ? Human.count(hosts.size(), "host") : hosts(hosts);
  }

  public static String ranks(Collection<Rank> ranks) {
    return RankSet.of(Finding.numbers(ranks)).describe(MOST_NAMED);
  }

  public static String ranksAndHosts(List<Rank> ranks) {
    List<String> hosts = Finding.hosts(ranks);
    return ranks(ranks) + (hosts.isEmpty() ? "" : " on " + hostsOrCount(hosts));
  }

  public static String capital(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** Leaves out those that are empty. */
  public static String join(String... sentences) {
    return Arrays.stream(sentences).filter(one -> !one.isEmpty()).collect(Collectors.joining(" "));
  }
}
