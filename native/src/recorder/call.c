#include "recorder/call.h"

void call_open(struct thread *self, struct frame *frame) {
  if (frame->opened || frame->mode != MODE_TRACE) return;
  uint8_t *at = put_gap(put(put(call_writing(self), R_OPEN), frame->slot), self, frame->start);
  frame->opened = true;
  writer_publish(&self->writer, at);
}

static void count(struct thread *self, enum bin_kind kind) {
  const struct frame *frame = self->frame;
  bin_cover_call(self, kind);
  call_pop(self);
  bin_add_call(self, frame->slot,
               self->returned > frame->start ? self->returned - frame->start : 0);
  if (self->call_bytes != NONE) bin_add_bytes(self, frame->slot, self->call_bytes);
}

void call_record(struct thread *self) {
  if (self->frame->opened) {
    uint8_t *at = put_gap(put(call_writing(self), R_CLOSE), self, self->returned);
    call_pop(self);
    writer_publish(&self->writer, at);
  } else if (call_is_traced(self)) {
    call_write_whole(self);
  } else if (self->frame->mode == MODE_TOTALS) {
    count(self, BIN_TOTALS);
  } else {
    call_pop(self);
  }
}

void call_fold(struct thread *self) {
  if (call_is_traced(self) && !self->frame->opened) {
    count(self, BIN_FOLDED);
  } else {
    call_record(self);
  }
}

void call_count_effect(struct thread *self, struct effect effect) {
  bool message = effect.type == R_SEND || effect.type == R_RECEIVE;
  if (self->frame->mode == MODE_PAUSED && message) {
    bin_cover_call(self, BIN_SKIPPED);
    bin_add_pair(self, effect);
  }
  if (self->frame->mode != MODE_TOTALS || effect.bytes == NONE) return;
  if (message || effect.type == R_ABOUT) {
    self->call_bytes = (self->call_bytes == NONE ? 0 : self->call_bytes) + effect.bytes;
  }
  if (effect.type != R_RECEIVE && effect.type != R_ABOUT) {
    if (effect.type == R_SEND) effect.tag = 0;
    bin_cover_call(self, BIN_TOTALS);
    bin_add_pair(self, effect);
  }
}
