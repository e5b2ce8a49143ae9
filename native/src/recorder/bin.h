/* Totals of a thread's calls and traffic, over a stretch of time that ends in one R_BIN. */
#ifndef WEFT_BIN_H
#define WEFT_BIN_H

#include "recorder/thread.h"

#pragma GCC visibility push(hidden)

/* Writes the bin as records, and empties it. */
void bin_flush(struct thread *self);

/* Makes the bin one of this kind that covers the current call, writing the old one if it is due. */
void bin_cover_call(struct thread *self, enum bin_kind kind);

/* The rest need a bin that covers the call. */
void bin_add_call(struct thread *self, uint32_t slot, uint64_t ticks);
void bin_add_bytes(struct thread *self, uint32_t slot, int64_t bytes);
void bin_add_pair(struct thread *self, struct effect effect);

#pragma GCC visibility pop
#endif
