package weft.diagnose.time;

import org.jspecify.annotations.Nullable;

/** A call at one line of the program. */
public record Place(String name, @Nullable String site) {
  @Override
  public String toString() {
    return site == null ? name : name + " in " + site;
  }
}
