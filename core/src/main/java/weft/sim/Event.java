package weft.sim;

/** Something other than a port that acts at a time. It is on the {@link Agenda} at most once. */
abstract class Event {
  static final int UNREGISTERED = -1;

  int id = UNREGISTERED;

  abstract void fire(long nowPs);
}
