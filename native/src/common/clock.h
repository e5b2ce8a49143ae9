/* Ticks: the processor's cycle counter where the kernel trusts it, else monotonic nanoseconds. */
#ifndef WEFT_CLOCK_H
#define WEFT_CLOCK_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#pragma GCC visibility push(hidden)

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S INT64_C(1000000000)

/* One moment on three clocks, from which the reader turns ticks into time. */
struct anchor {
  uint64_t tick;
  int64_t monotonic_ns;
  int64_t realtime_ns;
};

extern bool clock_counts_cycles;

/* Equal for processes whose ticks are comparable: same boot, same source. */
extern uint64_t clock_identity;

void clock_choose(void);
int64_t clock_monotonic_ns(void);
struct anchor clock_anchor(void);

static inline int64_t clock_ns(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * NS_PER_S + now.tv_nsec;
}

static inline uint64_t clock_tick(void) {
#if defined(__x86_64__)
  if (__builtin_expect(clock_counts_cycles, 1)) return __builtin_ia32_rdtsc();
#elif defined(__aarch64__)
  if (__builtin_expect(clock_counts_cycles, 1)) {
    uint64_t cycles;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(cycles));
    return cycles;
  }
#endif
  return (uint64_t)clock_monotonic_ns();
}

#pragma GCC visibility pop
#endif
