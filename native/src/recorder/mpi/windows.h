/* One-sided communication. A target is a rank in the communicator that the window was made on. */
#ifndef WEFT_MPI_WINDOWS_H
#define WEFT_MPI_WINDOWS_H

#include "recorder/mpi/comms.h"

#pragma GCC visibility push(hidden)

/* These two take a pointer to the handle. */
void window_created(struct thread *self, word comm, word window);
int32_t window_forget(word window);

void about_window(struct thread *self, word window);

/* Either size may be NONE. */
void accessed(struct thread *self, word window, word target, int64_t put, int64_t fetched);

static inline bool is_no_op(word op) { return handle(op) == mpi.no_op; }

#pragma GCC visibility pop
#endif
