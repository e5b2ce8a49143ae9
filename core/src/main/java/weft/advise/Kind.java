package weft.advise;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The remedies, from the easiest to carry out to the hardest. */
public enum Kind {
  JOB_PLACEMENT("job-placement", "job", "jobplacement", "placement", "placejob", "movejob"),
  THROTTLING("throttling", "throttling", "throttle", "rate", "ratelimit", "pacing", "tbf"),
  LANE("lane", "lane", "separatelane", "virtuallane", "vl", "qo"),
  SERVER_PLACEMENT(
      "server-placement", "server", "serverplacement", "ioserverplacement", "moveserver");

  private final String label;

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  private final List<String> spellings;

  /** Spellings are in lower case, without punctuation or a final s. */
  Kind(String label, String... spellings) {
    this.label = label;
    this.spellings = List.of(spellings);
  }

  public String label() {
    return label;
  }

  /**
   * The remedies that a word stands for.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Set<Kind> named(String word) {
    String bare = word.toLowerCase(Locale.ROOT).replaceAll("[\\s_/-]", "").replaceFirst("s$", "");
    if (bare.equals("all")) {
      return EnumSet.allOf(Kind.class);
    }
    if (bare.matches("no(re)?cabling|software")) {
      return EnumSet.complementOf(EnumSet.of(SERVER_PLACEMENT));
    }
    for (Kind kind : values()) {
      if (kind.spellings.contains(bare)) {
        return EnumSet.of(kind);
      }
    }
    throw new IllegalArgumentException(
        "'%s' is no remedy; choose from job-placement, throttling, lane, server-placement and no-recabling"
            .formatted(word));
  }
}
