package weft.trial;

import java.io.IOException;
import java.nio.file.Path;

/** {@code Generate FOLDER FIRST_SEED COUNT} writes simulated cases of the blind trial. */
public final class Generate {
  private Generate() {}

  public static void main(String[] args) throws IOException {
    long first = Long.parseLong(args[1]);
    for (long seed = first; seed < first + Long.parseLong(args[2]); seed++) {
      Case.of(seed).write(Path.of(args[0], "simulated-" + seed));
    }
  }
}
