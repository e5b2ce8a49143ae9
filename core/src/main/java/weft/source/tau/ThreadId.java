package weft.source.tau;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.source.InputFile;

/** Whose profile a file is, by its name. TAU's node is the MPI rank. */
record ThreadId(int node, int context, int thread) {
  private static final Pattern NAME =
      Pattern.compile("profile\\.(\\d{1,6})\\.(\\d{1,9})\\.(\\d{1,9})(\\.(gz|zst|xz))?");

  /** Empty for a snapshot ({@code dump.*}), and for a process that never got a rank (node -1). */
  static Optional<ThreadId> of(InputFile file) {
    Matcher name = NAME.matcher(String.valueOf(file.path().getFileName()));
    return name.matches()
        ? Optional.of(new ThreadId(number(name, 1), number(name, 2), number(name, 3)))
        : Optional.empty();
  }

  boolean isMain() {
    return context == 0 && thread == 0;
  }

  private static int number(Matcher name, int group) {
    return Integer.parseInt(name.group(group));
  }
}
