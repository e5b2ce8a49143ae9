/*
 * Names regions of a program for Weft's tally and timeline:
 *
 *   weft_region_begin("halo exchange");
 *   ...
 *   weft_region_end();
 *
 * Regions nest, within one thread. There is nothing of Weft's to link, and without the recorder
 * the calls do nothing. A C library older than glibc 2.34 needs -ldl.
 */
#ifndef WEFT_H
#define WEFT_H

#include <dlfcn.h>
#include <string.h>

/* Looks the recorder's function up on the first call. `cache` then points to it, or to itself. */
static inline void *weft_lookup_(void **cache, const char *symbol) {
  void *address = __atomic_load_n(cache, __ATOMIC_RELAXED);
  if (!address) {
    void *program = dlopen(NULL, RTLD_LAZY);
    address = program ? dlsym(program, symbol) : NULL;
    if (!address) address = (void *)cache;
    __atomic_store_n(cache, address, __ATOMIC_RELAXED);
  }
  return address == (void *)cache ? NULL : address;
}

static inline __attribute__((always_inline, artificial)) void weft_region_begin(const char *name) {
  static void *cache;
  void *address = weft_lookup_(&cache, "weft_begin_region");
  void (*begin)(const char *);
  memcpy(&begin, &address, sizeof begin);
  if (begin) begin(name);
}

static inline void weft_region_end(void) {
  static void *cache;
  void *address = weft_lookup_(&cache, "weft_end_region");
  void (*end)(void);
  memcpy(&end, &address, sizeof end);
  if (end) end();
}

#endif
