/* A recorded thread. Only the thread itself touches this, so nothing here is locked. */
#ifndef WEFT_THREAD_H
#define WEFT_THREAD_H

#include "common/hash.h"
#include "recorder/writer.h"

#pragma GCC visibility push(hidden)

#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))

enum { SLOT_INDEX_BITS = 12, PAIR_INDEX_BITS = 13 };

/* What a wrapper that is entered now may do. */
enum inside {
  INSIDE_NOTHING, /* record */
  INSIDE_MPI_IO,  /* record file I/O, as part of the MPI-IO call; pass MPI's own calls on */
  INSIDE_CALL,    /* pass everything on: this is a library's work, a signal handler, or our own */
};

struct function {
  const char *name;
  enum api api;
};

/* What is the same each time that one place in the program makes a call. */
struct slot {
  const struct function *function;
  const void *caller;
  /* Whole words: narrower fields get compared through the stack, which stalls every call. */
  word text; /* the file, or the name of a region */
  word nested;
};

struct thread {
  struct writer writer;
  enum inside inside;
  struct frame *frame; /* the innermost call */
  uint64_t returned;   /* the tick at which that call's real function returned */
  uint64_t last_tick;
  uint64_t last_op;
  uint64_t bin_deadline;
  int64_t call_bytes; /* of a call that is not traced, or NONE */
  struct request *capturing;
  void *scratch;
  size_t scratch_bytes;
  uint32_t regions_too_deep;
  uint32_t slot_count;
  struct thread *next_idle;
  uint16_t slot_index[1 << SLOT_INDEX_BITS]; /* a slot's number plus 1 */
  uint16_t pair_index[1 << PAIR_INDEX_BITS];
  struct slot slots[MAX_SLOTS];
  struct slot slots_in_use[MAX_DEPTH]; /* room for recycling, which a small stack may lack */
};

/* NULL until the thread's first recorded call. */
extern THREAD_LOCAL struct thread *current_thread;

bool threads_prepare(void);
void threads_forget(void);

/* Never NULL: a thread that cannot be recorded is always INSIDE_CALL. */
struct thread *thread_start(void);

ALWAYS_INLINE struct thread *thread_self(void) {
  struct thread *self = current_thread;
  return UNLIKELY(!self) ? thread_start() : self;
}

/* Keeps wrappers out while a thread, recorded or not, does Weft's own work. Does not nest. */
void thread_shield(bool on);

/* Ends open regions and writes the bin, as at the end of the thread. */
void thread_settle(struct thread *self);

uint32_t thread_add_slot(struct thread *self, struct slot slot);

ALWAYS_INLINE uint32_t slot_place(struct slot slot) {
  uint64_t key = (uintptr_t)slot.caller + ((uintptr_t)slot.function << 20);
  return hash_word(key + ((uint64_t)(uint32_t)slot.text << 40), SLOT_INDEX_BITS);
}

ALWAYS_INLINE bool slot_equals(const struct slot *a, struct slot b) {
  return a->caller == b.caller && a->function == b.function && a->text == b.text &&
         a->nested == b.nested;
}

ALWAYS_INLINE uint32_t thread_slot(struct thread *self, struct slot slot) {
  uint32_t found = self->slot_index[slot_place(slot)];
  if (UNLIKELY(!found || !slot_equals(&self->slots[found - 1], slot))) {
    return thread_add_slot(self, slot);
  }
  return found - 1;
}

#pragma GCC visibility pop
#endif
