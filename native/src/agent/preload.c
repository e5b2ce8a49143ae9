#include "agent/preload.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sets the variable to `first`, then the separator and `second` if that is not empty. */
static void set_joined(const char *name, const char *first, char separator, const char *second) {
  char *joined;
  if (!second || !*second) {
    setenv(name, first, 1);
  } else if (asprintf(&joined, "%s%c%s", first, separator, second) >= 0) {
    setenv(name, joined, 1);
    free(joined);
  }
}

static void prepend(const char *name, const char *item, char separator) {
  const char *items = getenv(name);
  if (!items || strncmp(items, item, strlen(item))) set_joined(name, item, separator, items);
}

bool preload_recorder(const char *folder) {
  char library[PATH_MAX + 16];
  if (strchr(folder, ':')) return false;
  if (strchr(folder, ' ')) {
    /* LD_PRELOAD is split at spaces too, but the search path is not. */
    prepend("LD_LIBRARY_PATH", folder, ':');
    strcpy(library, "libweft.so");
  } else {
    snprintf(library, sizeof library, "%s/libweft.so", folder);
  }
  prepend("LD_PRELOAD", library, ':');

  /* AddressSanitizer refuses to start behind another preloaded library. */
  prepend("ASAN_OPTIONS", "verify_asan_link_order=0", ':');
  return true;
}
