/*
 * Communicators. Each is defined by its parent and its members in world ranks. All members create
 * theirs in the same order, so the reader can tell which are one without any message being sent.
 */
#ifndef WEFT_MPI_COMMS_H
#define WEFT_MPI_COMMS_H

#include "recorder/mpi/effects.h"

#pragma GCC visibility push(hidden)

struct comm {
  int32_t id; /* NONE if memory ran out */
  int rank, size;
  int peers; /* the size, or that of the remote group */
  bool inter;
  uint64_t meetings; /* blocking collectives so far */
  bool knows_neighbors;
  int source_count, target_count;
  int *targets;
};

extern struct comm world_comm;

void comms_start(void);

/* Never NULL. A communicator whose creation was not seen is defined here. */
struct comm *comm_find(word comm);

ALWAYS_INLINE struct comm *comm_of(word comm) {
  return handle(comm) == mpi.world ? &world_comm : comm_find(comm);
}

ALWAYS_INLINE void about_comm(struct thread *self, word comm) {
  about(self, comm_of(comm)->id, NONE, NONE);
}

/* `new` points to the new handle. */
void comm_duplicated(struct thread *self, word parent, word new);
void comm_created(struct thread *self, word parent, word new);

/* For an intercommunicator, whose two sides have different parents. */
void comm_joined(struct thread *self, word local, word new);

/* Takes a pointer to the handle, and gives the id that it had. */
int32_t comm_forget(word comm);

/* With its neighbours in the process topology filled in. */
const struct comm *comm_with_neighbors(word comm);

#pragma GCC visibility pop
#endif
