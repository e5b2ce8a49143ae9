package weft.catalog;

import java.util.Arrays;
import java.util.Optional;

/** A library whose traffic the recorder cannot see. A run that loaded one keeps a warning. */
public enum UnseenLibrary {
  NCCL,
  RCCL;

  /** The device under which the agent logs the name of such a library's file. */
  public static final String DEVICE = "library";

  /** The warning for a file such as {@code libnccl.so.2}. */
  public static String warning(String file) {
    return file + (file.startsWith("librccl") ? RCCL : NCCL).wasLoaded();
  }

  /** The library that a run's warning tells of, if any. */
  public static Optional<UnseenLibrary> in(String warning) {
    return Arrays.stream(values()).filter(each -> warning.contains(each.wasLoaded())).findAny();
  }

  private String wasLoaded() {
    return " was loaded, and the traffic of " + this + " is not recorded";
  }
}
