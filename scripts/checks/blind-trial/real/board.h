/*
 * The file "board", which the job and its neighbours map, so that the recorder sees nothing of it.
 * plan.py writes the settings, and truth.py reads the ledger.
 */
#ifndef BOARD_H
#define BOARD_H

#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { MAX_RANKS = 8, MAX_STEPS = 512 };

/* One rank's step. Times are seconds on the monotonic clock, which all namespaces share. */
struct entry {
  double began, posted, computed, exchanged, written, ended;
  double planned_s; /* of computing */
  double queued_s;  /* for a CPU, since the process began */
  double cued;
};

struct board {
  volatile long cue;   /* the neighbours are at work */
  char settings[4088]; /* "\nNAME VALUE" for each */
  struct entry ledger[MAX_RANKS][MAX_STEPS];
};

static struct board *board;

static inline void map_board(void) {
  board = mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED, open("board", O_RDWR), 0);
  if (board == MAP_FAILED) err(1, "board");
}

/* 0 if there is none. */
static inline double setting(const char *name) {
  char key[64];
  int length = snprintf(key, sizeof key, "\n%s ", name);
  const char *found = strstr(board->settings, key);
  return found ? atof(found + length) : 0;
}

static inline double setting_of(const char *name, int rank) {
  char key[48];
  snprintf(key, sizeof key, "%s.%d", name, rank);
  return setting(key);
}

static inline double seconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline double now(void) { return seconds(CLOCK_MONOTONIC); }

static inline void sleep_until(double time) {
  struct timespec until = {(time_t)time, (long)((time - (double)(time_t)time) * 1e9)};
  while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL)) continue;
}

/* To the one at `position` among the cores that this process may use. */
static inline void bind_to_core(int position) {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  for (int core = 0; core < CPU_SETSIZE; core++) {
    if (CPU_ISSET(core, &cores) && position-- != 0) CPU_CLR(core, &cores);
  }
  if (sched_setaffinity(0, sizeof cores, &cores)) err(1, "too few cores");
}

#endif
