/* What weft.h calls. A region is a frame that stays on the stack while the program runs. */
#include "recorder/call.h"
#include "recorder/definitions.h"

/* Leaves room for an MPI-IO call and the file I/O within it. */
enum { MAX_REGION_DEPTH = MAX_DEPTH - 2 };

static const struct function REGION = {"", API_REGION};

EXPORT void weft_begin_region(const char *name) {
  struct thread *self = thread_self();
  if (self->inside != INSIDE_NOTHING) return;
  if (self->writer.stream->depth == MAX_REGION_DEPTH) {
    self->regions_too_deep++;
    return;
  }
  thread_set_inside(self, INSIDE_CALL);
  call_begin(self, (struct slot){&REGION, CALLER, define_text(name ? name : ""), false});
  call_open(self, self->frame);
  thread_set_inside(self, INSIDE_NOTHING);
}

EXPORT void weft_end_region(void) {
  struct thread *self = current_thread;
  if (!self || self->inside != INSIDE_NOTHING || !self->writer.stream->depth) return;
  if (self->regions_too_deep) {
    self->regions_too_deep--;
    return;
  }
  thread_set_inside(self, INSIDE_CALL);
  self->frame = &self->writer.stream->frames[self->writer.stream->depth - 1];
  self->call_bytes = NONE;
  call_returned(self);
  call_record(self);
  thread_set_inside(self, INSIDE_NOTHING);
}
