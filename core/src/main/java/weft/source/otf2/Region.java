package weft.source.otf2;

import org.jspecify.annotations.Nullable;
import weft.table.Api;

/**
 * What a call is a call of.
 *
 * @param place as a {@code site} for the calls made in it, if it is a part of the program's source
 */
record Region(Api api, String name, @Nullable String place) {
  Region(Api api, String name) {
    this(api, name, null);
  }

  boolean isMpi() {
    return api == Api.MPI || api == Api.MPIIO;
  }
}
