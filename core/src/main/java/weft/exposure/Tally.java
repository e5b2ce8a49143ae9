package weft.exposure;

/**
 * The events that a job met. An event is a row: a counter's increase is one, however large. A hit
 * is an event that comes at least five minutes after its place's last hit, so that a place that
 * logs a thousand lines at once counts no more than one that logs a single line.
 *
 * @param onHosts at its hosts, or at the switch ports that they are cabled to
 * @param onRoutes at the switches and cables of its routes, or at its hosts' routers and blades
 * @param unplaced events that name no place
 */
public record Tally(
    long onHosts, long onRoutes, long unplaced, long placedHits, long unplacedHits) {
  static final Tally NONE = new Tally(0, 0, 0, 0, 0);

  public long events() {
    return onHosts + onRoutes + unplaced;
  }

  public long hits() {
    return placedHits + unplacedHits;
  }

  Tally since(Tally earlier) {
    Tally difference =
        new Tally(
            onHosts - earlier.onHosts,
            onRoutes - earlier.onRoutes,
            unplaced - earlier.unplaced,
            placedHits - earlier.placedHits,
            unplacedHits - earlier.unplacedHits);
    // Many jobs meet nothing, and share one record.
    return difference.equals(NONE) ? NONE : difference;
  }
}
