#include "agent/libraries.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "common/clock.h"

/* CPU time is earned at one part in this many, and half of a full store is kept for endings. */
enum { EARNING_DIVISOR = 2000 };
#define FULL_CREDIT_NS (20 * NS_PER_MS)
#define LONGEST_PAUSE_NS (600 * NS_PER_S)

static const char *scan(pid_t pid) {
  static char line[PATH_MAX + 128];
  snprintf(line, sizeof line, "/proc/%d/maps", pid);
  FILE *maps = fopen(line, "re");
  if (!maps) return NULL;
  char *found = NULL;
  while (!found && fgets(line, sizeof line, maps)) {
    char *name = strrchr(line, '/');
    if (name && (!strncmp(name, "/libnccl", 8) || !strncmp(name, "/librccl", 8))) found = name + 1;
  }
  fclose(maps);
  if (found) found[strcspn(found, " \n")] = '\0';
  return found;
}

const char *find_unseen_library(pid_t pid, struct library_search *search, bool ending) {
  static int64_t credit_ns = FULL_CREDIT_NS, credited_ns;
  int64_t now_ns = clock_ns(CLOCK_MONOTONIC);
  credit_ns += (now_ns - credited_ns) / EARNING_DIVISOR;
  credited_ns = now_ns;
  if (credit_ns > FULL_CREDIT_NS) credit_ns = FULL_CREDIT_NS;
  if (ending ? credit_ns < 0 : now_ns < search->next_ns || credit_ns < FULL_CREDIT_NS / 2) {
    return NULL;
  }

  /* Libraries are mostly loaded early, so the pauses grow with the age of the process. */
  if (!search->first_ns) search->first_ns = now_ns;
  int64_t pause_ns = (now_ns - search->first_ns) / 4;
  search->next_ns = now_ns + (pause_ns < LONGEST_PAUSE_NS ? pause_ns : LONGEST_PAUSE_NS);

  int64_t before_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
  const char *found = scan(pid);
  credit_ns -= clock_ns(CLOCK_THREAD_CPUTIME_ID) - before_ns;
  return found;
}
