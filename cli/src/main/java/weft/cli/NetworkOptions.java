package weft.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weft.sim.Settings;

/** The simulator's settings as options. */
final class NetworkOptions {
  enum Routing {
    STATIC,
    ADAPTIVE
  }

  @Spec private CommandSpec spec;

  @Mixin private SeedOption seed;

  @Option(
      names = "--routing",
      paramLabel = "static|adaptive",
      order = 11,
      description = "Default: the scenario's, or static.")
  private @Nullable Routing routing;

  @Option(
      names = "--packet",
      paramLabel = "SIZE",
      order = 30,
      converter = Converters.Bytes.class,
      description = "For flows: the largest payload of a packet. Default: 4KiB.")
  private @Nullable Long packetBytes;

  @Option(
      names = "--header",
      paramLabel = "SIZE",
      order = 31,
      converter = Converters.Bytes.class,
      description = "For flows: what a packet takes on the wire besides. Default: 0.")
  private @Nullable Long headerBytes;

  @Option(
      names = "--buffer",
      paramLabel = "PACKETS",
      order = 32,
      description = "For flows: the credit of a link. Default: 16.")
  private @Nullable Integer bufferPackets;

  @Option(
      names = "--lanes",
      paramLabel = "N",
      order = 33,
      description = "For flows: lanes that share the buffer; flows use the first. Default: 1.")
  private @Nullable Integer lanes;

  @Option(
      names = "--switch-delay",
      paramLabel = "TIME",
      order = 34,
      converter = Converters.Nanoseconds.class,
      description = "For flows: the time through a switch. Default: 90ns.")
  private @Nullable Long switchDelayNs;

  @Option(
      names = "--host-delay",
      paramLabel = "TIME",
      order = 35,
      converter = Converters.Nanoseconds.class,
      description = "For flows: the time before a first packet can leave. Default: 0.")
  private @Nullable Long hostDelayNs;

  /** Whether any is given that a scenario has to state itself, since it is checked as a whole. */
  boolean changesHardware() {
    return Stream.of(packetBytes, headerBytes, bufferPackets, lanes, switchDelayNs, hostDelayNs)
        .anyMatch(Objects::nonNull);
  }

  boolean changesRouting() {
    return routing != null;
  }

  long seedOr(long usual) {
    return seed.or(usual);
  }

  Settings over(Settings base) {
    try {
      return new Settings(
          packetBytes == null ? base.packetBytes() : clamped(packetBytes),
          headerBytes == null ? base.headerBytes() : clamped(headerBytes),
          requireNonNullElse(bufferPackets, base.bufferPackets()),
          requireNonNullElse(lanes, base.lanes()),
          requireNonNullElse(switchDelayNs, base.switchDelayNs()),
          requireNonNullElse(hostDelayNs, base.hostDelayNs()),
          base.localBytesPerSecond(),
          routing == null ? base.adaptive() : routing == Routing.ADAPTIVE,
          seed.or(base.seed()));
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()), e);
    }
  }

  private static int clamped(long bytes) {
    return (int) Math.min(bytes, Integer.MAX_VALUE);
  }
}
