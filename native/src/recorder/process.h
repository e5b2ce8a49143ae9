/* The recorded process: its start, its forks and its end, and what all of its threads share. */
#ifndef WEFT_PROCESS_H
#define WEFT_PROCESS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <sys/types.h>

#include "common/stream.h"

#pragma GCC visibility push(hidden)

#define EXPORT __attribute__((visibility("default")))
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define CALLER __builtin_return_address(0)

/* Any integer or pointer argument. The wrappers pass them on without knowing which. */
typedef intptr_t word;

struct process {
  _Atomic(enum mode) mode;
  uint64_t id;
  pid_t pid;
  struct anchor start;
  bool forked;
  bool is_rank;
  atomic_bool exiting; /* other threads may still be making calls */
  /* Totals keep one-second bins when they continue a trace, and widen with time otherwise. */
  bool over_budget;
  int64_t budget_bytes;
  _Atomic uint32_t pauses; /* how many have begun */
};

extern struct process process;

static inline enum mode process_mode(void) {
  return atomic_load_explicit(&process.mode, memory_order_relaxed);
}

/* From now on calls are counted, not traced. */
void process_stop_tracing(void);

void process_pause(bool paused);

/* For good, with a warning. */
void process_stop_recording(int write_error);

/* Saves every stream, as a process does when it may be about to end. */
void process_save(void);

/* Prints a warning, once on each host. */
void process_print_warning(const char *text);

/* False in the child of a vfork, which shares this memory but not the descriptors. */
bool process_is_self(void);

#pragma GCC visibility pop
#endif
