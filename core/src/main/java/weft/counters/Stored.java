package weft.counters;

/** What is known of one counter's readings before they are gone through. */
record Stored(
    String run, String host, String device, String name, long firstNs, long lastNs, long highest) {

  boolean sameDevice(Stored other) {
    return run.equals(other.run) && host.equals(other.host) && device.equals(other.device);
  }

  /** Hosts repeat the same few names, so sharing the strings keeps a large job's list small. */
  Stored compact() {
    return new Stored(
        run.intern(), host.intern(), device.intern(), name.intern(), firstNs, lastNs, highest);
  }
}
