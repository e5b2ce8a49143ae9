package weft.source.darshan;

import java.util.Arrays;
import java.util.List;

/** Darshan's modules, in the order of their slots in a header. Slot 0 is not used. */
enum Module {
  POSIX("POSIX", 300),
  MPIIO("MPI-IO", 300),
  H5F("H5F", 300),
  H5D("H5D", 320),
  PNETCDF_FILE("PNETCDF_FILE", 300),
  PNETCDF_VAR("PNETCDF_VAR", 341),
  BGQ("BG/Q", 300),
  LUSTRE("LUSTRE", 300),
  STDIO("STDIO", 300),
  DXT_POSIX("DXT_POSIX", 300),
  DXT_MPIIO("DXT_MPIIO", 300),
  MDHIM("MDHIM", 300),
  APXC("APXC", 300),
  APMPI("APMPI", 300),
  HEATMAP("HEATMAP", 300),
  DFS("DFS", 341),
  DAOS("DAOS", 341);

  private final String title;
  private final int sinceFormat;

  Module(String title, int sinceFormat) {
    this.title = title;
    this.sinceFormat = sinceFormat;
  }

  /** Those that have a slot in a format, from slot 1. New ones were inserted, not appended. */
  static List<Module> inFormat(int format) {
    return Arrays.stream(values()).filter(module -> module.sinceFormat <= format).toList();
  }

  /** As Darshan's own tools spell it. */
  String title() {
    return title;
  }
}
