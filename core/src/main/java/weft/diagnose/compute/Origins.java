package weft.diagnose.compute;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.diagnose.rule.Subject;
import weft.diagnose.rule.Words;
import weft.diagnose.time.Activity;
import weft.diagnose.time.Delay;
import weft.diagnose.time.Place;
import weft.diagnose.time.Rank;
import weft.diagnose.time.RankTime;
import weft.diagnose.time.TimeSplit;
import weft.table.TimeRange;

/** Where and when the waits for some ranks' compute began. */
record Origins(Subject subject, List<Delay> delays) {
  /** A delay below this part of the largest is noise, and does not widen the range. */
  private static final double LEAST_OF_LARGEST = 0.1;

  static Origins of(Subject subject, List<Rank> ranks) {
    Set<Rank> late = Set.copyOf(ranks);
    return new Origins(
        subject,
        subject.split().delays().stream()
            .filter(delay -> delay.activity() == Activity.COMPUTE && late.contains(delay.rank()))
            .toList());
  }

  TimeRange range() {
    return Ranges.within(
        subject.job().range(),
        delays.stream()
            .filter(delay -> delay.causedNs() >= LEAST_OF_LARGEST * delays.get(0).causedNs())
            .map(Delay::range)
            .toList());
  }

  /** Sentences on the waiting and its place. */
  String describe(double waitedNs) {
    TimeSplit split = subject.split();
    String waited =
        "The mean rank waited %s, mostly %s.".formatted(Words.duration(waitedNs), how());
    if (!split.traced() || delays.isEmpty()) {
      return waited;
    }
    Map<Place, Double> places = new LinkedHashMap<>();
    delays.forEach(delay -> places.merge(delay.place(), delay.causedNs(), Double::sum));
    var top = Collections.max(places.entrySet(), Map.Entry.comparingByValue());
    double share = top.getValue() / delays.stream().mapToDouble(Delay::causedNs).sum();
    return "%s %s of that began in the code that runs before %s."
        .formatted(waited, share > 0.995 ? "All" : Words.percent(share), top.getKey());
  }

  private String how() {
    TimeSplit split = subject.split();
    double sendersNs = split.meanNs(RankTime::lateSenderNs);
    double receiversNs = split.meanNs(RankTime::lateReceiverNs);
    if (split.meanNs(RankTime::collectiveNs) >= Math.max(sendersNs, receiversNs)) {
      return "in collectives";
    }
    return sendersNs >= receiversNs ? "for late senders" : "for late receivers";
  }
}
