package weft.cli;

import java.nio.file.Path;

/** Where the parts of Weft are that are not in its jars. The launcher says where it lies. */
final class Installation {
  private Installation() {}

  static Path home() {
    return Path.of(System.getProperty("weft.home", "."));
  }

  /** The folder of {@code weft-exec}, the agent and the recorder. */
  static Path programs() {
    return home().resolve("native/build");
  }
}
