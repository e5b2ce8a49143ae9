/* What to record, as weft-exec leaves it in the environment for the recorder and the agent. */
#ifndef WEFT_SETTINGS_H
#define WEFT_SETTINGS_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

#define ENV_OUTPUT "WEFT_OUTPUT"
#define ENV_MODE "WEFT_MODE"
#define ENV_RANKS "WEFT_RANKS"
#define ENV_MAX_BYTES "WEFT_MAX_BYTES"
#define ENV_PERIOD_NS "WEFT_PERIOD_NS"
#define ENV_COUNTERS "WEFT_COUNTERS"
#define ENV_COUNTER_ROOT "WEFT_COUNTER_ROOT"
#define ENV_CLOCK "WEFT_CLOCK"
#define ENV_THROTTLE "WEFT_THROTTLE"             /* bytes per second */
#define ENV_THROTTLE_PATHS "WEFT_THROTTLE_PATHS" /* one a line */
#define ENV_THROTTLE_JOB "WEFT_THROTTLE_JOB"     /* equal for processes that share the rate */

/* Under which Open MPI takes them to other hosts. */
#define FORWARDED_PREFIX "OMPI_"

#define DEFAULT_MAX_BYTES (INT64_C(2) << 30)
#define DEFAULT_PERIOD_NS INT64_C(100000000)

/* Copies, since a program may change its environment or move to another folder. */
struct settings {
  char output[PATH_MAX];
  char host[HOST_NAME_MAX + 1];
  char trace_path[PATH_MAX + HOST_NAME_MAX + 16];
  bool profile;
  int64_t max_bytes;
};

extern struct settings settings;

/* False if this process is not to be recorded. */
bool settings_load(const char *output);

/* OUTPUT/HOST.SUFFIX; `path` is as large as settings.trace_path. */
void settings_host_file(char *path, const char *suffix);

/* From the environment; empty if it is not set. */
const char *setting(const char *name);

/* A positive number from the environment. */
int64_t settings_number(const char *name, int64_t otherwise);

/* 1 if a list such as "0,4-7" holds the rank, 0 if it does not, -1 if it is no such list. */
int rank_list_holds(const char *list, long rank);

#pragma GCC visibility pop
#endif
