/* Looks for NCCL and RCCL among the files that a process has mapped. */
#ifndef WEFT_LIBRARIES_H
#define WEFT_LIBRARIES_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* When a process is looked at next. Starts as zeros. */
struct library_search {
  int64_t first_ns, next_ns;
};

/*
 * The library's file name, valid until the next call, or NULL. A look is costly, so one is taken
 * only if the process is `ending` or its turn has come, and only within 0.05% of a core.
 */
const char *find_unseen_library(pid_t pid, struct library_search *search, bool ending);

#endif
