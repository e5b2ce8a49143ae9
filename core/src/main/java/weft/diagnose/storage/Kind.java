package weft.diagnose.storage;

import java.util.regex.Pattern;
import weft.diagnose.time.Place;
import weft.table.Api;

/**
 * File calls that should cost about the same on any rank.
 *
 * @param sizeClass the binary logarithm of their requests' size, rounded down; or {@link #NO_SIZE}
 */
record Kind(String api, Place place, Operation operation, int sizeClass) {
  static final int NO_SIZE = -1;

  private static final Pattern INDEPENDENT =
      Pattern.compile("MPI_File_(i?(read|write)(_at|_shared)?|seek|delete)");

  boolean isIn(Api layer) {
    return api.equals(layer.label());
  }

  /** Whether its time may hold waits for other ranks. Darshan does not say which MPI-IO does. */
  boolean mayBeCollective() {
    return isIn(Api.MPIIO) && !INDEPENDENT.matcher(place.name()).matches();
  }

  /** Darshan's one time for all opens, stats, seeks and closes of a file. */
  boolean isLumped() {
    return place.name().equals("metadata");
  }

  /** The same in another build of the program, whose lines may have moved. */
  Kind anywhere() {
    return new Kind(api, new Place(place.name(), null), operation, sizeClass);
  }
}
