/* What weft-exec and the recorder share for --strace. */
#ifndef WEFT_STRACE_H
#define WEFT_STRACE_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/kernel.h"

/* The path of strace, if system calls are to be traced. */
#define ENV_STRACE "WEFT_STRACE"

/* Searches the PATH; `path` has PATH_MAX bytes. */
static inline bool find_program(const char *name, char *path) {
  const char *folder = getenv("PATH") ? getenv("PATH") : "/bin:/usr/bin";
  for (;; folder++) {
    int length = (int)strcspn(folder, ":");
    struct stat file;
    snprintf(path, PATH_MAX, "%.*s%s%s", length, folder, length ? "/" : "", name);
    if (!kernel_stat(path, &file) && S_ISREG(file.st_mode) && file.st_mode & 0111) return true;
    if (!*(folder += length)) return false;
  }
}

#endif
