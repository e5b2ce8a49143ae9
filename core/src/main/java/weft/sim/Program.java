package weft.sim;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one rank does. It is asked for one step at a time, so it may be of any length. */
public interface Program {
  /** That of a server, which only takes writes and answers reads. */
  Program IDLE = nowNs -> null;

  /** Called when the previous step is over; null ends the program. */
  @Nullable Step next(long nowNs);

  /** One of its requests has completed. A send and its receive are given the same transfer. */
  default void completed(long request, Transfer transfer) {}

  static Program of(Step... steps) {
    Iterator<Step> rest = List.of(steps).iterator();
    return nowNs -> rest.hasNext() ? rest.next() : null;
  }
}
