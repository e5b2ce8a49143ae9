package weft.diagnose.network;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Rank;
import weft.hosts.HostList;
import weft.hosts.RankSet;
import weft.units.Human;

/** Phrases that the network rules share. */
final class Words {
  private static final int MOST_NAMED = 6;

  private Words() {}

  static String time(double ns) {
    return Human.seconds(ns / 1e9);
  }

  static String factor(double factor) {
    return String.format(Locale.ROOT, factor < 10 ? "%.1f" : "%.0f", factor);
  }

  /** Opens a sentence, as in "31% of this job's time went to". */
  static String cost(Subject subject, double lostNs) {
    return Math.round(100 * subject.share(lostNs)) + "% of this job's time went to";
  }

  /** Opens a sentence. Times count from the input's first record, as {@code start_s} does. */
  static String when(Subject subject, Stretches during) {
    long originNs = subject.data().span().orElse(subject.job().range()).startNs();
    String span =
        "rom %s to %s"
            .formatted(
                time((double) (during.hull().startNs() - originNs)),
                time((double) (during.hull().endNs() - originNs)));
    int count = during.ranges().size();
    return count == 1 ? "F" + span : "In " + count + " stretches f" + span;
  }

  /** "host n12", "hosts n[12-15]", or past a few names "hosts n[1,5] and 40 more". */
  static String hosts(Collection<String> hosts) {
    List<String> all = hosts.stream().distinct().toList();
    int named = Math.min(all.size(), MOST_NAMED);
    return (all.size() == 1 ? "host " : "hosts ")
        + HostList.compress(all.subList(0, named))
        + (named < all.size() ? " and " + (all.size() - named) + " more" : "");
  }

  static String ranks(Collection<Rank> ranks) {
    return RankSet.of(Finding.numbers(ranks)).describe(MOST_NAMED);
  }

  static String sentence(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** Leaves out those that are empty. */
  static String join(String... sentences) {
    return Arrays.stream(sentences).filter(one -> !one.isEmpty()).collect(Collectors.joining(" "));
  }
}
