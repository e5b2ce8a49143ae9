package weft.diagnose.storage;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import weft.diagnose.rule.Cause;
import weft.diagnose.rule.Confidence;
import weft.diagnose.rule.Finding;
import weft.diagnose.rule.Rule;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.storage.Yardsticks.Yardstick;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;
import weft.hosts.HostList;
import weft.units.Human;

/** The same requests took longer than on other ranks, or than in the baseline. */
public final class SlowStorage implements Rule {
  /** Sound storage varies by tens of percent between clients, and between days. */
  private static final double SLOWER = 1.5;

  /** Ranks that share a server finish at any time, but each of them is first now and then. */
  private static final double SLOWER_AT_BEST = 1.25;

  /** Where the fastest call is not slow too, or unknown: no order of service gives this. */
  private static final double FAR_SLOWER = 3;

  /** Fewer calls can be slow by chance. */
  private static final int STEADY_CALLS = 3;

  /** With two servers, half of the ranks are on the slow one, so the median may be too. */
  private static final double SOUND_QUANTILE = 0.25;

  @Override
  public List<Finding> examine(Subject subject) {
    Ledger ledger = Ledger.of(subject);
    Yardsticks yardsticks = new Yardsticks(subject);
    Map<Rank, Double> stretches = CpuQueues.stretches(subject);
    Claim claim = new Claim();
    Map<Load, Double> expected = new HashMap<>();
    Set<Load> byBaseline = new HashSet<>();
    for (Load load : FileCalls.of(subject).loads()) {
      double ns = ledger.leftNs(load) / stretches.getOrDefault(load.rank(), 1.0);
      Optional<Double> before =
          yardsticks.baseline(load).map(y -> y.expectedNs(load)).filter(was -> ns >= SLOWER * was);
      before.ifPresent(was -> byBaseline.add(load));
      before
          .or(() -> onPeers(load, ns, yardsticks))
          .ifPresent(
              soundNs -> {
                expected.put(load, soundNs);
                claim.add(load, ledger.leftNs(load) - soundNs);
              });
    }
    if (claim.isEmpty()) {
      return List.of();
    }
    Map<Rank, Double> waits = ledger.waitsBehindExcess(claim);
    double lostNs = subject.perRank(claim.ns()) + ledger.meanNs(waits);
    Claim top = claim.byPlace().get(0);
    boolean sinceBaseline = byBaseline.contains(top.worst());
    double soundNs = top.sum(load -> expected.getOrDefault(load, 0.0));
    String waited = Wording.waits(ledger, ledger.meanNs(waits), lostNs);
    return ledger.settle(
        claim,
        waits,
        lostNs,
        () -> finding(subject, claim, lostNs, soundNs, sinceBaseline, waited));
  }

  /** What the load would have taken on a sound peer, if it took markedly longer. */
  private static Optional<Double> onPeers(Load load, double ns, Yardsticks yardsticks) {
    Optional<Double> steady =
        yardsticks
            .peer(load, SOUND_QUANTILE)
            .filter(peer -> load.calls() >= STEADY_CALLS && peer.shortestNs() > 0)
            .filter(peer -> load.shortestNs() >= SLOWER_AT_BEST * peer.shortestNs())
            .map(peer -> crowdedNs(load, peer, yardsticks))
            .filter(soundNs -> ns >= SLOWER * soundNs);
    double withoutStallNs = load.calls() > 1 ? ns - load.longestNs() : ns;
    return steady.or(
        () ->
            yardsticks
                .peer(load, 0.5)
                .map(peer -> crowdedNs(load, peer, yardsticks))
                .filter(soundNs -> withoutStallNs >= FAR_SLOWER * soundNs));
  }

  private static double crowdedNs(Load load, Yardstick peer, Yardsticks yardsticks) {
    return peer.expectedNs(load) * Math.max(1, yardsticks.sharers(load) / peer.sharers());
  }

  private static Finding finding(
      Subject subject,
      Claim claim,
      double lostNs,
      double soundNs,
      boolean sinceBaseline,
      String waited) {
    List<Rank> ranks = claim.culprits(subject.job().ranks().size());
    List<String> hosts = wholeHosts(subject, ranks);
    Claim top = claim.byPlace().get(0);
    Place place = top.worst().kind().place();
    double calls = Math.max(1, top.sum(Load::calls));
    double bytes = top.sum(Load::bytesMoved);
    String evidence =
        "%s%s took %s for each %s%s%s, against %s %s.%s"
            .formatted(
                Wording.who(ranks),
                hosts.isEmpty() ? "" : " on " + HostList.compress(hosts),
                Words.time(top.sum(Load::timeNs) / calls),
                bytes > 0 ? Human.bytes(bytes / calls) + " " : "",
                top.worst().kind().isLumped() ? "metadata call" : place,
                Wording.onFiles(subject, place, ranks),
                Words.time(soundNs / calls),
                sinceBaseline ? "in the baseline" : "on the other ranks",
                waited);
    boolean steady = calls >= STEADY_CALLS * Math.max(1, top.parts().size()) && !claim.isOneStall();
    return new Finding(
        Cause.SLOW_STORAGE,
        lostNs,
        Finding.numbers(ranks),
        hosts,
        claim.range(),
        steady ? Confidence.MEDIUM : Confidence.LOW,
        evidence + (steady ? "" : " So few calls may also have met a passing stall."),
        advice(ranks, hosts) + (steady ? "" : " Record another run to see whether it lasts."));
  }

  /** The hosts of these ranks, unless one of them also has a rank that was not slow. */
  private static List<String> wholeHosts(Subject subject, List<Rank> slow) {
    Set<String> hosts = new HashSet<>(Finding.hosts(slow));
    long all = subject.job().ranks().stream().filter(rank -> hosts.contains(rank.host())).count();
    return all == slow.size() ? Finding.hosts(slow) : List.of();
  }

  private static String advice(List<Rank> ranks, List<String> hosts) {
    if (ranks.isEmpty()) {
      return "The file system was busier or degraded. Ask its operators what else used it at that time, or write to another, such as the hosts' own disks.";
    }
    String targets =
        "whether the slow files share a storage target (lfs getstripe), and keep files off it";
    return hosts.isEmpty()
        ? "See %s.".formatted(targets)
        : "Run without %s. If other ranks are slow then, see %s; if not, report that client."
            .formatted(HostList.compress(hosts), targets);
  }
}
