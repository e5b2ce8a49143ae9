package weft.source.capture.mpi;

/** What a flow carries. */
enum Protocol {
  OPENIB,
  UCX,
  NVME,
  NFS;

  boolean isMpi() {
    return this == OPENIB || this == UCX;
  }
}
