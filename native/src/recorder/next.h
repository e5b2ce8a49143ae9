/* Finds the functions that the wrappers stand in front of. */
#ifndef WEFT_NEXT_H
#define WEFT_NEXT_H

#include "recorder/process.h"

#pragma GCC visibility push(hidden)

struct next {
  const char *symbol;
  _Atomic(void *) address;
};

/* The next definition after ours, also in a library that was loaded privately, or NULL. */
void *next_find(const char *symbol);

/* Fills in the address. Without one the program cannot go on, and is ended. */
void *next_resolve(struct next *next);

ALWAYS_INLINE void *next_of(struct next *next) {
  void *address = atomic_load_explicit(&next->address, memory_order_relaxed);
  return UNLIKELY(!address) ? next_resolve(next) : address;
}

/* As next_of, with a stand-in for a function that the library lacks. */
void *next_resolve_or(struct next *next, void *stand_in);

ALWAYS_INLINE void *next_or(struct next *next, void *stand_in) {
  void *address = atomic_load_explicit(&next->address, memory_order_relaxed);
  return UNLIKELY(!address) ? next_resolve_or(next, stand_in) : address;
}

/* I/O functions are looked up at the start, since a signal handler could not do it. */
#define IO_NEXT(name, symbol)    \
  static struct next next_##name \
      __attribute__((section("weft_io"), used, aligned(16))) = {symbol, 0}

void next_resolve_io(void);

/* Has the wrappers of an I/O function call a stand-in, and leaves what they called in `real`. */
void next_divert(const char *symbol, void *stand_in, void **real);

#define NEXT_DIVERT(symbol) next_divert(#symbol, paced_##symbol, (void **)&real_##symbol)

#pragma GCC visibility pop
#endif
