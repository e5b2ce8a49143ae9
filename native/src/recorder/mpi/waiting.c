#include "recorder/mpi/waiting.h"

#include <stdlib.h>

#include "recorder/mpi/requests.h"

static bool reserve_scratch(struct thread *self, size_t bytes) {
  if (bytes <= self->scratch_bytes) return true;
  free(self->scratch);
  self->scratch = calloc(2, bytes);
  self->scratch_bytes = self->scratch ? 2 * bytes : 0;
  return self->scratch;
}

struct waiting waiting_begin(struct thread *self, int count, word requests, word *statuses,
                             int status_count) {
  size_t status_bytes = (size_t)status_count * sizeof(struct status);
  size_t handle_bytes = (size_t)count * (mpi.open_mpi ? sizeof(word) : sizeof(int));
  if (count <= 0 || !requests || !reserve_scratch(self, status_bytes + handle_bytes)) {
    return (struct waiting){0};
  }
  if (*statuses == mpi.status_ignore) *statuses = (word)memset(self->scratch, 0, status_bytes);
  void *before = memcpy((char *)self->scratch + status_bytes, (void *)requests, handle_bytes);
  return (struct waiting){count, requests, (word)before, *statuses};
}

static bool complete(struct thread *self, const struct waiting *waiting, int index, int status) {
  return request_completed(self, handle_at(waiting->before, index),
                           waiting->statuses + (word)status * mpi.status_size);
}

/* After an error, only a handle that has changed is known to be done with. */
static bool is_released(const struct waiting *waiting, int index) {
  return handle_at(waiting->before, index) != handle_at(waiting->requests, index);
}

bool completed_all(struct thread *self, const struct waiting *waiting, int result, word flag) {
  bool any = false;
  bool succeeded = mpi_succeeded(result);
  if (!result && flag && !int_at(flag, 0)) return false;
  for (int i = 0; i < waiting->count; i++) {
    if (succeeded || is_released(waiting, i)) any |= complete(self, waiting, i, i);
  }
  return any;
}

bool completed_some(struct thread *self, const struct waiting *waiting, int result, word outcount,
                    word indices) {
  bool any = false;
  int released = 0;
  for (int i = 0; result && i < waiting->count; i++) released += is_released(waiting, i);
  /* The outputs of a call that failed are set only if it got as far as completing something. */
  if (!waiting->count || (result && !released)) return false;
  for (int i = 0, n = outcount ? int_at(outcount, 0) : 1; i < n && i < waiting->count; i++) {
    int index = int_at(indices, i);
    if (index >= 0 && index < waiting->count) any |= complete(self, waiting, index, i);
  }
  return any;
}
