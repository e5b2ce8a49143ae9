package weft.tally;

import java.util.List;
import weft.run.Dataset;

/** An executable that ranks of a run ran. */
public record Program(String run, String name) {
  private static final String PROGRAMS =
      """
      SELECT DISTINCT run, program FROM endpoints WHERE rank IS NOT NULL AND program IS NOT NULL
      ORDER BY ALL
      """;

  public static List<Program> of(Dataset data) {
    return List.copyOf(data.list(Program.class, PROGRAMS));
  }
}
