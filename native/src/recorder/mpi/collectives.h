/*
 * The logical traffic of collectives. A call's own bytes are those that it contributes, or those
 * that it receives if it contributes none. Arguments that the standard calls insignificant for this
 * rank are never looked at, since programs pass anything there.
 */
#ifndef WEFT_MPI_COLLECTIVES_H
#define WEFT_MPI_COLLECTIVES_H

#include "recorder/mpi/comms.h"

#pragma GCC visibility push(hidden)

/* How much goes to, or comes from, each peer. */
struct amounts {
  word count; /* points to an array if `each` */
  word type;  /* points to an array if `typed` */
  bool each, typed, wide;
};

#define ONE(count, type) (&(struct amounts){count, type, false, false, wide})
#define EACH(counts, type) (&(struct amounts){counts, type, true, false, wide})
#define TYPED(counts, types) (&(struct amounts){counts, types, true, true, wide})

typedef const struct amounts *amounts;

/* Those that give an int give this rank's enum sync_role. */
int barrier(struct thread *self, word comm);
int broadcast(struct thread *self, word comm, word root, amounts data);
int scatter(struct thread *self, word comm, word root, amounts sent, amounts received);
int gather(struct thread *self, word comm, word root, word buffer, amounts sent, amounts received);
int allgather(struct thread *self, word comm, word buffer, amounts sent, amounts received);
int alltoall(struct thread *self, word comm, word buffer, amounts sent, amounts received);
int reduce_scatter(struct thread *self, word comm, amounts received);
void scan(struct thread *self, word comm, amounts data);
void to_neighbors(struct thread *self, word comm, amounts sent, bool same_for_all);

/* Notes some of the blocking collectives as evidence for aligning the hosts' clocks. */
void meet(struct thread *self, word comm, bool blocking, int role);
void write_sync(struct thread *self, int32_t comm, uint64_t ordinal, int role);

#pragma GCC visibility pop
#endif
