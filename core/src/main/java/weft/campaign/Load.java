package weft.campaign;

import java.util.Arrays;
import java.util.stream.IntStream;
import weft.fabric.Fabric;

/** What the running jobs together offer to each channel, as a share of its rate. */
final class Load {
  private final double[] offered;

  Load(Fabric fabric) {
    offered = new double[fabric.channels().size()];
  }

  void add(Traffic traffic) {
    change(traffic, 1);
  }

  void remove(Traffic traffic) {
    change(traffic, -1);
  }

  double of(int channel) {
    return offered[channel];
  }

  /** The channels that are offered more than they carry, beyond what rounding explains. */
  int[] overloaded() {
    return IntStream.range(0, offered.length).filter(c -> offered[c] > 1 + 1e-6).toArray();
  }

  /** How many times longer a job communicates: its ranks wait for the fullest channel. */
  double stretch(Traffic traffic) {
    return Arrays.stream(traffic.channels).mapToDouble(this::of).reduce(1, Math::max);
  }

  private void change(Traffic traffic, int sign) {
    for (int at = 0; at < traffic.channels.length; at++) {
      offered[traffic.channels[at]] += sign * traffic.shares[at];
    }
  }
}
