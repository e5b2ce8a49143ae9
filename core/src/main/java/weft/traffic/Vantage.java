package weft.traffic;

import java.util.Optional;
import weft.run.Dataset;

/** Where a capture was taken, as far as its flows tell. */
public final class Vantage {
  // With two addresses, either one sees everything.
  private static final String COMMON_ADDRESS =
      """
      WITH links AS (
        SELECT DISTINCT sender.address AS a, receiver.address AS b FROM flows
        JOIN endpoints sender ON sender.id = src JOIN endpoints receiver ON receiver.id = dst
        WHERE sender.rank IS NOT NULL AND receiver.rank IS NOT NULL AND a <> b),
      ends AS (SELECT unnest([a, b]) AS address FROM links)
      SELECT address FROM ends GROUP BY address
      HAVING count(*) = (SELECT count(*) FROM links) AND (SELECT count(DISTINCT address) FROM ends) > 2
      """;

  private Vantage() {}

  /**
   * The address that every flow between ranks starts or ends at. Such a capture is taken for one
   * host's, which cannot see what the others send each other.
   */
  public static Optional<String> of(Dataset data) {
    return data.list(String.class, COMMON_ADDRESS).stream().findFirst();
  }
}
