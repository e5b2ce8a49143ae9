#include "recorder/next.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "recorder/io/stand_ins.h"

enum { EXIT_MISSING_SYMBOL = 127 };

extern struct next __start_weft_io[] __attribute__((visibility("hidden")));
extern struct next __stop_weft_io[] __attribute__((visibility("hidden")));

struct library_query {
  int skip;
  char name[PATH_MAX];
};

static int copy_name(struct dl_phdr_info *info, size_t size, void *data) {
  (void)size;
  struct library_query *query = data;
  if (query->skip-- > 0) return 0;
  snprintf(query->name, sizeof query->name, "%s", info->dlpi_name);
  return 1;
}

static bool is_ours(const void *address) {
  Dl_info theirs, ours;
  return dladdr(address, &theirs) && dladdr(&process, &ours) && theirs.dli_fbase == ours.dli_fbase;
}

/* Python loads mpi4py, and so libmpi, where RTLD_NEXT does not look. */
static void *find_in_private_libraries(const char *symbol) {
  struct library_query query;
  for (int i = 1; query.skip = i, dl_iterate_phdr(copy_name, &query); i++) {
    void *library = dlopen(query.name, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) continue;
    void *address = dlsym(library, symbol);
    /* The library stays open, so that the address stays good. */
    if (address && !is_ours(address)) return address;
    dlclose(library);
  }
  return NULL;
}

void *next_find(const char *symbol) {
  int saved_errno = errno;
  void *address = dlsym(RTLD_NEXT, symbol);
  if (!address) {
    address = find_in_private_libraries(symbol);
    dlerror();
  }
  errno = saved_errno;
  return address;
}

void *next_resolve(struct next *next) {
  void *address = next_find(next->symbol);
  if (!address) address = stand_in_for(next->symbol);
  if (!address) {
    dprintf(STDERR_FILENO, "weft: the program called %s, which no loaded library has\n",
            next->symbol);
    _exit(EXIT_MISSING_SYMBOL);
  }
  return next->address = address;
}

void *next_resolve_or(struct next *next, void *stand_in) {
  void *address = next_find(next->symbol);
  return next->address = address ? address : stand_in;
}

void next_resolve_io(void) {
  for (struct next *next = __start_weft_io; next < __stop_weft_io; next++) {
    void *address = dlsym(RTLD_NEXT, next->symbol);
    next->address = address ? address : stand_in_for(next->symbol);
  }
  dlerror();
}

void next_divert(const char *symbol, void *stand_in, void **real) {
  for (struct next *next = __start_weft_io; next < __stop_weft_io; next++) {
    if (!next->address || strcmp(next->symbol, symbol)) continue;
    *real = next->address;
    next->address = stand_in;
  }
}
