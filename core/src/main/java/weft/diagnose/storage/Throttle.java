package weft.diagnose.storage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Subject;
import weft.diagnose.time.Rank;
import weft.run.Launch;

/** The rate to which each host's file I/O was held on purpose. */
public record Throttle(double bytesPerSecond) {
  public static Optional<Throttle> of(Subject subject) {
    return subject.data().members().stream()
        .filter(run -> run.name().equals(subject.job().run()))
        .map(run -> NumberUtils.toDouble(run.manifest().parameters().get(Launch.THROTTLE)))
        .filter(rate -> rate > 0)
        .map(Throttle::new)
        .findFirst();
  }

  /** What it cost the mean rank: 0 if the run had none. */
  public static double costNs(Subject subject) {
    return of(subject).isPresent() ? Ledger.of(subject).throttledNs() : 0;
  }

  /** The longest that it can have held each rank: for as long as its host's bytes take. */
  Map<Rank, Double> heldNs(List<Load> loads) {
    Map<@Nullable String, Double> hostBytes = new HashMap<>();
    Map<Rank, Double> heldNs = new HashMap<>();
    for (Load load : loads) {
      Rank rank = load.rank();
      if (rank != null && load.bytesMoved() > 0) {
        hostBytes.merge(rank.host(), load.bytesMoved(), Double::sum);
        heldNs.put(rank, 0.0);
      }
    }
    heldNs.replaceAll(
        (rank, none) -> 1e9 * hostBytes.getOrDefault(rank.host(), 0.0) / bytesPerSecond);
    return heldNs;
  }
}
