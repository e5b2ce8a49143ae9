/* Effects of MPI calls. Those of a call that makes a persistent request are kept for MPI_Start. */
#ifndef WEFT_MPI_EFFECTS_H
#define WEFT_MPI_EFFECTS_H

#include "recorder/mpi/library.h"

#pragma GCC visibility push(hidden)

void request_capture(struct request *request, struct effect effect);

ALWAYS_INLINE void mpi_effect(struct thread *self, struct effect effect) {
  if (UNLIKELY(self->capturing)) {
    request_capture(self->capturing, effect);
  } else {
    call_effect(self, effect);
  }
}

/* Any of the three may be NONE. */
void about(struct thread *self, int32_t comm, int32_t root, int64_t bytes);

static inline void moved(struct thread *self, int64_t bytes) { about(self, NONE, NONE, bytes); }

#pragma GCC visibility pop
#endif
