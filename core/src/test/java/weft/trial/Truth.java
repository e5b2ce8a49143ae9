package weft.trial;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The content of truth.json. */
record Truth(
    String cause,
    double severity,
    String origin,
    List<Integer> ranks,
    List<String> hosts,
    @JsonProperty("lost_s") double lostSeconds,
    @JsonProperty("wait_s") @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable Double waitSeconds) {

  static Truth of(World planted, World unplanted) {
    Cause cause = planted.plan.cause;
    double lost = planted.seconds() - unplanted.seconds();
    double wait = planted.waitSeconds();
    if (cause == Cause.CPU_CONTENTION) {
      // A rank that loses its CPU within MPI holds up the others too, though it computes no longer.
      wait = unplanted.waitSeconds() + lost - (planted.stolenSeconds() - unplanted.stolenSeconds());
    }
    return new Truth(
        cause.label(),
        lost / planted.seconds(),
        "simulated",
        List.copyOf(planted.ranksAtFault),
        List.copyOf(planted.hostsAtFault),
        lost,
        cause.delaysRanks() ? (Double) wait : null);
  }
}
