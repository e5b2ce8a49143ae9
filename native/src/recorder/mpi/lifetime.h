/* From MPI_Init to MPI_Finalize. `self` is NULL for a call that is not recorded. */
#ifndef WEFT_MPI_LIFETIME_H
#define WEFT_MPI_LIFETIME_H

#include "recorder/thread.h"

#pragma GCC visibility push(hidden)

void mpi_started(struct thread *self);
void mpi_refuse_session(void);
void mpi_finalizing(void);
void mpi_finalized(struct thread *self);

#pragma GCC visibility pop
#endif
