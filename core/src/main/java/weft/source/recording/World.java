package weft.source.recording;

import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One MPI_COMM_WORLD. Rank {@code r} is endpoint {@code firstEndpoint + r}, recorded or not.
 *
 * @param job its number among the recording's worlds, from 1 in order of start
 */
record World(String job, int firstEndpoint, int size, SortedMap<Integer, RecordedProcess> ranks) {
  World(String job, int firstEndpoint, int size) {
    this(job, firstEndpoint, size, new TreeMap<>());
  }
}
