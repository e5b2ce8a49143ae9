package weft.diagnose.network;

import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import weft.diagnose.rule.Subject;

/** Where the job's hosts are plugged in. Empty if no input holds the fabric. */
record Cabling(List<Cabling.Cable> cables) {
  /**
   * From an adapter of the job's to its switch.
   *
   * @param host as the job calls it
   */
  record Cable(String host, String adapter, String leaf, int leafPort, @Nullable Long bitsPerS) {}

  // The fabric and the recorder may differ in a host's domain and letter case.
  private static final String CABLES =
      """
      SELECT DISTINCT e.host, l.node, l.peer, l.peer_port, l.bits_per_s
      FROM links l JOIN nodes n USING (run, node)
      JOIN (SELECT DISTINCT host FROM endpoints WHERE %s) e
        ON lower(split_part(e.host, '.', 1)) = lower(split_part(n.host, '.', 1))
      WHERE n.kind = 'adapter' AND %s ORDER BY ALL
      """;

  static Cabling of(Subject subject) {
    return subject.shared(
        Cabling.class,
        one ->
            new Cabling(
                one.data()
                    .list(
                        Cable.class,
                        CABLES.formatted(one.job().owns("id"), one.sameWorld("l.run")))));
  }

  /** The rate of the slowest cable. */
  OptionalDouble bytesPerSecond() {
    return cables.stream()
        .map(Cable::bitsPerS)
        .filter(Objects::nonNull)
        .mapToDouble(bits -> bits / (double) Byte.SIZE)
        .min();
  }

  long leaves() {
    return cables.stream().map(Cable::leaf).distinct().count();
  }
}
