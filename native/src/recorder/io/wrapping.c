#include "recorder/io/wrapping.h"

#include "recorder/definitions.h"

THREAD_LOCAL word stream_put_back;

bool io_begin(struct io_call *call, const struct function *function, const void *caller,
              int32_t file) {
  struct thread *self = thread_self();
  if (self->inside == INSIDE_CALL) return false;
  *call = (struct io_call){self, self->inside == INSIDE_MPI_IO ? self->frame : NULL};
  thread_set_inside(self, INSIDE_CALL);
  if (call->enclosing) call_open(self, call->enclosing);
  call_begin(self, (struct slot){function, caller, file, call->enclosing != NULL});
  return true;
}

void io_end(const struct io_call *call, int64_t bytes, bool fold) {
  struct thread *self = call->self;
  if (bytes != NO_BYTES && bytes < 0) bytes = 0;
  if (fold) {
    self->call_bytes = bytes;
    call_fold(self);
  } else {
    if (bytes != NO_BYTES) call_effect(self, (struct effect){R_ABOUT, NONE, NONE, 0, bytes});
    call_end(self);
  }
  if (UNLIKELY(atomic_load_explicit(&process.exiting, memory_order_relaxed))) {
    bin_flush(self);
    definitions_save();
    writer_flush(&self->writer);
  }
  if (call->enclosing) {
    self->frame = call->enclosing;
    self->call_bytes = NONE;
  }
  thread_set_inside(self, call->enclosing ? INSIDE_MPI_IO : INSIDE_NOTHING);
}
