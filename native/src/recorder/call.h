/*
 * The life of a recorded call, inlined into each wrapper:
 *
 *   call_begin, the real function, call_returned, any call_effect, then call_end or call_fold.
 *
 * Tracing takes the straight path through all of them. None changes errno.
 */
#ifndef WEFT_CALL_H
#define WEFT_CALL_H

#include "recorder/bin.h"

#pragma GCC visibility push(hidden)

/* Writes the R_OPEN of a traced frame, unless that is done. */
void call_open(struct thread *self, struct frame *frame);

/* Pops the current frame and records it, whatever its mode. */
void call_record(struct thread *self);

/* As call_end, for a poll that found nothing or another call too slight for a record each. */
void call_fold(struct thread *self);

void call_count_effect(struct thread *self, struct effect effect);

ALWAYS_INLINE void thread_set_inside(struct thread *self, enum inside inside) {
  atomic_signal_fence(memory_order_seq_cst);
  self->inside = inside;
  atomic_signal_fence(memory_order_seq_cst);
}

/* The thread must be INSIDE_CALL already. */
ALWAYS_INLINE void call_begin(struct thread *self, struct slot slot) {
  struct stream *stream = self->writer.stream;
  uint32_t number = thread_slot(self, slot);
  struct frame *frame = self->frame = &stream->frames[stream->depth];
  frame->slot = (uint16_t)number;
  frame->mode = (uint8_t)process_mode();
  frame->opened = false;
  self->call_bytes = NONE;
  frame->start = clock_tick();
  atomic_signal_fence(memory_order_release);
  stream->depth++;
}

ALWAYS_INLINE void call_returned(struct thread *self) { self->returned = clock_tick(); }

ALWAYS_INLINE bool call_is_traced(const struct thread *self) {
  return __builtin_expect(self->frame->mode == MODE_TRACE, 1);
}

/* Where a traced call's next record goes: after any polls that were folded before it. */
ALWAYS_INLINE uint8_t *call_writing(struct thread *self) {
  if (UNLIKELY(self->writer.stream->bin.kind != BIN_EMPTY)) bin_flush(self);
  return writer_begin(&self->writer);
}

ALWAYS_INLINE void call_effect(struct thread *self, struct effect effect) {
  if (call_is_traced(self)) {
    writer_publish(&self->writer, put_effect(call_writing(self), effect));
  } else {
    call_count_effect(self, effect);
  }
}

/* Cores may disagree by a few cycles, and a thread's time must not run backwards. */
ALWAYS_INLINE uint8_t *put_gap(uint8_t *at, struct thread *self, uint64_t tick) {
  uint64_t last = self->last_tick;
  self->last_tick = tick > last ? tick : last;
  return put_ticks(at, self->last_tick - last);
}

ALWAYS_INLINE void call_pop(struct thread *self) {
  struct stream *stream = self->writer.stream;
  stream->depth = (uint32_t)(self->frame - stream->frames);
}

ALWAYS_INLINE void call_write_whole(struct thread *self) {
  uint8_t *at = put(call_writing(self), R_CALL + (uint32_t)self->frame->slot);
  at = put_gap(put_gap(at, self, self->frame->start), self, self->returned);
  call_pop(self);
  writer_publish(&self->writer, at);
}

/* Leaves the thread INSIDE_CALL. */
ALWAYS_INLINE void call_end(struct thread *self) {
  if (call_is_traced(self) && !UNLIKELY(self->frame->opened)) {
    call_write_whole(self);
  } else {
    call_record(self);
  }
}

#pragma GCC visibility pop
#endif
