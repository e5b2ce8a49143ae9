/* Large counts made ints, for a library that has no _c functions. */
#ifndef WEFT_MPI_NARROWING_H
#define WEFT_MPI_NARROWING_H

#include "recorder/mpi/comms.h"

#pragma GCC visibility push(hidden)

struct narrowed {
  int error; /* an MPI error class, once something does not fit */
  struct narrow_array *arrays;
};

void narrow_count(struct narrowed *narrowed, word count);

/* A negative length is one that cannot be known. */
word narrow_array(struct narrowed *narrowed, word array, int length);

/* Frees the arrays, or keeps them for as long as the request that `request` points to may live. */
void narrow_end(struct narrowed *narrowed, word request);

/* The lengths that calls.table names. */
static inline int members(word comm) { return mpi.ready ? comm_of(comm)->size : -1; }
static inline int peers(word comm) { return mpi.ready ? comm_of(comm)->peers : -1; }
static inline int sending(word comm, word buffer) {
  return buffer == mpi.in_place ? 0 : peers(comm);
}

static inline int sources(word comm) {
  return mpi.ready ? comm_with_neighbors(comm)->source_count : -1;
}

static inline int targets(word comm) {
  return mpi.ready ? comm_with_neighbors(comm)->target_count : -1;
}

static inline int at_root(word comm, word root) {
  if (!mpi.ready) return -1;
  return (int)root == (comm_of(comm)->inter ? mpi.root : comm_of(comm)->rank) ? peers(comm) : 0;
}

#pragma GCC visibility pop
#endif
