package weft.source.cube;

import java.util.Optional;

/** One metric of one call path. */
record Series(String callpath, String metric) {
  static Series of(CubeFile.Cell<?> cell) {
    return new Series(cell.callpath(), cell.metric());
  }

  Optional<Series> caller() {
    int end = callpath.lastIndexOf(CallTree.SEPARATOR);
    return end < 0 ? Optional.empty() : Optional.of(new Series(callpath.substring(0, end), metric));
  }
}
