/*
 * Loads the library that it is given, if any, and computes on one core beside a rival. Prints the
 * nanoseconds for which it ran and for which it did not, by the clocks.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static long now_ns(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1000000000 + now.tv_nsec;
}

int main(int count, char **arguments) {
  cpu_set_t core;
  CPU_ZERO(&core);
  CPU_SET(sched_getcpu(), &core);
  if (sched_setaffinity(0, sizeof core, &core)) return 1;
  MPI_Init(&count, &arguments);
  if (count > 1 && !dlopen(arguments[1], RTLD_NOW)) return 1;

  pid_t rival = count > 1 ? -1 : fork();
  for (alarm(60); rival == 0;) continue;
  long wall = now_ns(CLOCK_MONOTONIC), ran = now_ns(CLOCK_THREAD_CPUTIME_ID), work = 200000000;
  if (rival > 0) {
    while (now_ns(CLOCK_THREAD_CPUTIME_ID) < ran + work) continue;
    kill(rival, SIGKILL);
    printf("%ld %ld\n", work, now_ns(CLOCK_MONOTONIC) - wall - work);
  }
  MPI_Finalize();
  /* On a busy machine, the agent needs a moment to look. */
  usleep(300000);
  return 0;
}
