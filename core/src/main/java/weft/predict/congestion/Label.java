package weft.predict.congestion;

import java.util.Set;
import weft.exposure.Exposure;
import weft.table.EventType;

/** The events of which a job must meet one to count as a yes. */
public enum Label {
  CONGESTION("congestion", Set.of(EventType.CONGESTION)),
  THROTTLE("throttle", Set.of(EventType.THROTTLE)),
  EITHER("congestion or throttle", Exposure.CONGESTION);

  private final String words;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of cannot be changed.
  private final Set<EventType> types;

  Label(String words, Set<EventType> types) {
    this.words = words;
    this.types = types;
  }

  /** Goes before "event". */
  String words() {
    return words;
  }

  Set<EventType> types() {
    return types;
  }
}
