#include "common/clock.h"

#include <string.h>

#include "common/hash.h"
#include "common/kernel.h"
#include "common/settings.h"

#if defined(__x86_64__)
#define STEADY_SOURCE "tsc\n"
#elif defined(__aarch64__)
#define STEADY_SOURCE "arch_sys_counter\n"
#else
#error "The wrappers rely on the calling conventions of x86-64 and AArch64"
#endif

bool clock_counts_cycles;
uint64_t clock_identity;

void clock_choose(void) {
  char text[64];
  kernel_read_text("/sys/devices/system/clocksource/clocksource0/current_clocksource", text,
                   sizeof text);
  clock_counts_cycles = !strcmp(text, STEADY_SOURCE) && strcmp(setting(ENV_CLOCK), "monotonic");
  kernel_read_text("/proc/sys/kernel/random/boot_id", text, sizeof text);
  clock_identity = hash_text(HASH_SEED, text) + clock_counts_cycles;
}

int64_t clock_monotonic_ns(void) { return clock_ns(CLOCK_MONOTONIC); }

/* The tightest of a few tries, since any one may be preempted. */
struct anchor clock_anchor(void) {
  struct anchor best = {0};
  uint64_t best_width = UINT64_MAX;
  for (int i = 0; i < 3; i++) {
    uint64_t before = clock_tick();
    int64_t monotonic = clock_ns(CLOCK_MONOTONIC);
    int64_t realtime = clock_ns(CLOCK_REALTIME);
    uint64_t width = clock_tick() - before;
    if (width <= best_width) {
      best_width = width;
      best = (struct anchor){before + width / 2, monotonic, realtime};
    }
  }
  return best;
}
