/*
 * The MPI library in this process, known by its symbols and used without its header. Open MPI's
 * handles are pointers and MPICH's are ints; their statuses and constants differ too.
 */
#ifndef WEFT_MPI_LIBRARY_H
#define WEFT_MPI_LIBRARY_H

#include <pthread.h>

#include "recorder/call.h"

#pragma GCC visibility push(hidden)

/* Room for either library's MPI_Status. */
struct status {
  uint64_t words[3];
};

struct mpi {
  bool ready; /* a known library, between MPI_Init and MPI_Finalize */
  bool open_mpi;
  bool threaded;
  _Atomic bool cancels; /* the program has called MPI_Cancel */
  word handle_mask;
  word world, comm_null, no_op, in_place, status_ignore;
  int proc_null, any_source, root, cartesian, error_truncate;
  int status_size, status_source; /* the tag follows the source */

  int (*type_size)(word type, int64_t *size);
  int (*error_class)(int code, int *class);
  int (*comm_rank)(word comm, int *rank);
  int (*comm_test_inter)(word comm, int *flag);
  int (*comm_group)(word comm, word *group);
  int (*comm_remote_group)(word comm, word *group);
  int (*group_size)(word group, int *size);
  int (*group_translate_ranks)(word group, int n, const int *ranks, word other, int *out);
  int (*group_free)(word *group);
  int (*query_thread)(int *level);
  int (*topo_test)(word comm, int *kind);
  int (*cartdim_get)(word comm, int *dimensions);
  int (*cart_shift)(word comm, int dimension, int step, int *source, int *target);
  int (*graph_neighbors_count)(word comm, int rank, int *count);
  int (*graph_neighbors)(word comm, int rank, int count, int *neighbors);
  int (*dist_graph_neighbors_count)(word comm, int *in, int *out, int *weighted);
  int (*dist_graph_neighbors)(word comm, int in, int *sources, int *source_weights, int out,
                              int *targets, int *target_weights);
  pthread_mutex_t lock;
};

extern struct mpi mpi;

/* Fills in `mpi`, all but `ready`. False for a library that is neither kind. */
bool mpi_identify(void);

/* In the child of a fork, which may not use its parent's MPI. */
void mpi_forget(void);

/* Guards the tables of handles. Never held across a call into the library. */
ALWAYS_INLINE void mpi_lock(void) {
  if (UNLIKELY(mpi.threaded)) pthread_mutex_lock(&mpi.lock);
}

ALWAYS_INLINE void mpi_unlock(void) {
  if (UNLIKELY(mpi.threaded)) pthread_mutex_unlock(&mpi.lock);
}

/* An int argument leaves the upper half of its word undefined. */
ALWAYS_INLINE word handle(word argument) { return argument & mpi.handle_mask; }

ALWAYS_INLINE int int_at(word array, int index) { return ((const int *)array)[index]; }

ALWAYS_INLINE word handle_at(word array, int index) {
  return mpi.open_mpi ? ((const word *)array)[index] : (word)(uint32_t)int_at(array, index);
}

/* With a count of 0 the type may be invalid. */
ALWAYS_INLINE int64_t bytes_of(int64_t count, word type) {
  int64_t size = 0;
  if (count <= 0) return 0;
  mpi.type_size(type, &size);
  return size > 0 ? count * size : 0;
}

/* Wildcards and short messages are known only by their status, so it is never ignored. */
ALWAYS_INLINE void keep_status(word *status, struct status *own) {
  if (*status == mpi.status_ignore) *status = (word)own;
}

ALWAYS_INLINE int status_source(word status) { return int_at(status, mpi.status_source); }
ALWAYS_INLINE int status_tag(word status) { return int_at(status, mpi.status_source + 1); }

ALWAYS_INLINE bool status_cancelled(word status) {
  return mpi.open_mpi ? int_at(status, 3) : int_at(status, 1) & 1;
}

ALWAYS_INLINE int64_t status_bytes(word status) {
  if (mpi.open_mpi) return ((const int64_t *)status)[2];
  return (int64_t)((uint32_t)int_at(status, 1) >> 1) << 32 | (uint32_t)int_at(status, 0);
}

/* A message that was too long for its buffer has still been received. */
ALWAYS_INLINE bool mpi_succeeded(int result) {
  int class = 0;
  return !UNLIKELY(result) ||
         (mpi.ready && !mpi.error_class(result, &class) && class == mpi.error_truncate);
}

#pragma GCC visibility pop
#endif
