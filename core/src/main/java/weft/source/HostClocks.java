package weft.source;

import java.util.function.LongUnaryOperator;

/** Maps each host's own clock to the one clock of a run. */
public interface HostClocks {
  /** For hosts whose clocks agree. */
  HostClocks AGREEING = host -> LongUnaryOperator.identity();

  /**
   * From the host's nanoseconds to aligned ones; never decreasing. Identity for an unknown host.
   */
  LongUnaryOperator of(String host);
}
