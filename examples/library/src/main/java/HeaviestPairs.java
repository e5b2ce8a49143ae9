import java.nio.file.Path;
import weft.WeftException;
import weft.run.Dataset;

/** Prints the point-to-point traffic of a run, or of any file that Weft reads, heaviest first. */
public final class HeaviestPairs {
  private static final String QUERY =
      """
      SELECT sender.rank, receiver.rank, sum(count)::BIGINT, sum(bytes)::BIGINT
      FROM messages
      JOIN endpoints sender ON sender.id = src
      JOIN endpoints receiver ON receiver.id = dst
      WHERE kind = ? AND sender.rank IS NOT NULL AND receiver.rank IS NOT NULL
      GROUP BY 1, 2 ORDER BY 4 DESC, 1, 2
      """;

  record Pair(int src, int dst, long messages, long bytes) {}

  public static void main(String[] args) {
    if (args.length != 1) {
      System.err.println("Usage: HeaviestPairs INPUT");
      System.exit(2);
    }
    try (Dataset data = Dataset.open(Path.of(args[0]))) {
      data.warnings().forEach(System.err::println);
      System.out.println("src,dst,messages,bytes");
      for (Pair pair : data.list(Pair.class, QUERY, "p2p")) {
        System.out.printf("%d,%d,%d,%d%n", pair.src, pair.dst, pair.messages, pair.bytes);
      }
    } catch (WeftException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }
}
