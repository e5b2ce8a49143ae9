package weft.fabric;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The generations of InfiniBand, by the rate of one lane. */
public enum Speed {
  SDR(2.5, 2e9),
  DDR(5, 4e9),
  QDR(10, 8e9),
  FDR10(10.3125, 10e9),
  FDR(14.0625, 14.0625e9 * 64 / 66),
  EDR(25.78125, 25e9),
  HDR(53.125, 50e9),
  NDR(106.25, 100e9),
  XDR(212.5, 200e9);

  private final double signalGbps;
  private final double dataBitsPerSecond;

  Speed(double signalGbps, double dataBitsPerSecond) {
    this.signalGbps = signalGbps;
    this.dataBitsPerSecond = dataBitsPerSecond;
  }

  public static @Nullable Speed named(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    return Arrays.stream(values()).filter(s -> s.name().equals(upper)).findAny().orElse(null);
  }

  public static @Nullable Speed signalling(double gbps) {
    return Arrays.stream(values())
        .filter(speed -> Math.abs(speed.signalGbps / gbps - 1) < 0.01)
        .findAny()
        .orElse(null);
  }

  /** By the data rate of a lane. */
  public static @Nullable Speed carrying(long bitsPerSecond) {
    return Arrays.stream(values())
        .filter(speed -> Math.abs(speed.dataBitsPerSecond - bitsPerSecond) < 2)
        .findAny()
        .orElse(null);
  }

  public long bitsPerSecond(int lanes) {
    return Math.round(dataBitsPerSecond * lanes);
  }
}
