package weft.source.log;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a named group can tell of a line. */
enum Field {
  TIME("timestamp", "ts", "datetime", "epoch"),
  DATE,
  UPTIME,
  NODE("host", "hostname", "cname", "switch"),
  GUID("gid"),
  LID,
  NODE_NAME,
  DEVICE,
  PORT,
  PEER,
  PEER_GUID,
  PEER_PORT,
  COUNT,
  SEVERITY("level"),
  TEXT("message", "msg"),
  TYPE,
  CODE;

  private final String otherNames;

  Field(String... otherNames) {
    this.otherNames = " " + String.join(" ", otherNames) + " ";
  }

  /** Its place in a line's arrays. */
  @SuppressWarnings("EnumOrdinal")
  int index() {
    return ordinal();
  }

  /** In any letter case, with or without underscores. */
  static Optional<Field> named(String group) {
    String wanted = group.replace("_", "").toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(f -> f.name().replace("_", "").equalsIgnoreCase(wanted) || f.isAlso(wanted))
        .findFirst();
  }

  private boolean isAlso(String name) {
    return !name.isEmpty() && otherNames.contains(" " + name + " ");
  }
}
