/*
 * What the generated MPI wrappers are made of. Both MPI_X and PMPI_X are wrapped, since the Fortran
 * bindings call either; whichever is entered first records the call, and the rest pass it on.
 */
#ifndef WEFT_MPI_WRAPPING_H
#define WEFT_MPI_WRAPPING_H

#include "recorder/mpi/collectives.h"
#include "recorder/mpi/lifetime.h"
#include "recorder/mpi/mpi_files.h"
#include "recorder/mpi/narrowing.h"
#include "recorder/mpi/requests.h"
#include "recorder/mpi/waiting.h"
#include "recorder/mpi/windows.h"
#include "recorder/next.h"

#pragma GCC visibility push(hidden)

/* A Fortran binding is wrapped only to learn the line of the program that called it. */
extern THREAD_LOCAL const void *fortran_caller;

#define FORTRAN(symbol, declared, passed)      \
  EXPORT void symbol declared {                \
    static struct next next = {#symbol, 0};    \
    const void *outer = fortran_caller;        \
    if (!outer) fortran_caller = CALLER;       \
    ((void(*) declared)next_of(&next)) passed; \
    fortran_caller = outer;                    \
  }

/* NULL if the call is only to be passed on. */
ALWAYS_INLINE struct thread *mpi_enter(bool ready) {
  if (UNLIKELY(!ready)) return NULL;
  struct thread *self = thread_self();
  if (UNLIKELY(self->inside != INSIDE_NOTHING)) return NULL;
  thread_set_inside(self, INSIDE_CALL);
  return self;
}

ALWAYS_INLINE void mpi_returned(struct thread *self, const struct function *function) {
  if (function->api == API_MPIIO) thread_set_inside(self, INSIDE_CALL);
  call_returned(self);
}

#ifdef FREQUENT_CALLS
#define MPI_BODY ALWAYS_INLINE int
#define STEP ALWAYS_INLINE
#include "recorder/mpi/steps.h"
#else
#define MPI_BODY static __attribute__((noinline, noclone)) int
void mpi_begin(struct thread *self, const struct function *function, const void *caller,
               int32_t file);
void mpi_leave(struct thread *self, bool fold);
void sent(struct thread *self, word comm, word dest, word tag, int64_t bytes);
void received(struct thread *self, word comm, word status);
#endif

#pragma GCC visibility pop
#endif
