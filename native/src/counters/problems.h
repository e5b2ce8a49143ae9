/* Gathers the counters that could not be read into one warning, which names no host. */
#ifndef WEFT_PROBLEMS_H
#define WEFT_PROBLEMS_H

#include "counters/counter_log.h"

enum { PROBLEM_CAUSES = 6, PROBLEM_NAMES = 4 };

/* The first few distinct names. */
struct some_names {
  const char *names[PROBLEM_NAMES];
  int count;
  bool more;
};

struct problem {
  char cause[64];
  struct some_names devices, counters;
};

struct problems {
  struct problem by_cause[PROBLEM_CAUSES];
  int count;
  int warnings;
};

/* `device` may be NULL. It and `counter` must last until the report. */
void problems_add(struct problems *problems, const char *device, const char *counter,
                  const char *cause);

/* Warns of what was added since the last report, if anything. */
void problems_report(struct problems *problems, struct counter_log *log);

#endif
