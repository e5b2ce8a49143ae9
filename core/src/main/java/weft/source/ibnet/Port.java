package weft.source.ibnet;

/**
 * One end of a cable, as a line names it. A GUID or LID that the line lacks is 0.
 *
 * @param portGuid of a switch, the same as its node's
 */
record Port(
    boolean onSwitch, long nodeGuid, long portGuid, int lid, int number, String description) {
  Port {
    description = description.strip();
  }

  /** For the formats that give one GUID, which for an adapter is the port's. */
  static Port byPortGuid(boolean onSwitch, long guid, int lid, int number, String description) {
    return new Port(onSwitch, onSwitch ? guid : 0, guid, lid, number, description);
  }

  /** Reads up to 16 hexadecimal digits. */
  static long guid(String digits) {
    return Long.parseUnsignedLong(digits, 16);
  }
}
