/* The program and its libraries, by address, for turning return addresses into source lines. */
#ifndef WEFT_MODULES_H
#define WEFT_MODULES_H

#include <stdatomic.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

struct module {
  uintptr_t start, end;
  uintptr_t bias; /* an address minus this is what the file's symbols say */
  const char *path;
  _Atomic uint64_t defined_for; /* the process whose definitions have it */
};

/* NULL for code that no file holds. Never waits for a lock of Weft's, and never allocates. */
struct module *module_at(uintptr_t address);

/* Before a fork, since the child cannot look for itself. */
void modules_list(void);

#pragma GCC visibility pop
#endif
