/* Preloaded into every process of a host: its clocks are SHIFT_S off and gain DRIFT_PPM. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <time.h>

#ifndef SHIFT_S
#define SHIFT_S 0
#define DRIFT_PPM 0
#endif

int clock_gettime(clockid_t clock, struct timespec *time) {
  static int (*real)(clockid_t, struct timespec *);
  struct timespec uptime;
  if (!real) real = dlsym(RTLD_NEXT, "clock_gettime");
  int result = real(clock, time);
  if (result || (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC)) return result;
  real(CLOCK_MONOTONIC, &uptime);
  double gained_ns = (uptime.tv_sec * 1e9 + uptime.tv_nsec) * DRIFT_PPM / 1e6;
  double shift_ns = clock == CLOCK_REALTIME ? SHIFT_S * 1e9 : 0;
  int64_t ns = time->tv_sec * INT64_C(1000000000) + time->tv_nsec + (int64_t)(gained_ns + shift_ns);
  *time = (struct timespec){ns / 1000000000, ns % 1000000000};
  return 0;
}
