/* A map from MPI handles to what the recorder knows of them. The caller holds mpi_lock. */
#ifndef WEFT_MPI_HANDLES_H
#define WEFT_MPI_HANDLES_H

#include "recorder/process.h"

#pragma GCC visibility push(hidden)

struct handle_entry {
  word handle;
  void *value; /* NULL in a free entry */
};

/* All zeros is an empty map. */
struct handles {
  struct handle_entry *entries;
  unsigned bits;
  size_t count;
};

void *handles_get(const struct handles *map, word handle);

/* Replaces any value that was there. False if memory ran out. */
bool handles_put(struct handles *map, word handle, void *value);

void *handles_remove(struct handles *map, word handle);

/* For a map whose values are numbers, with NONE for none. These take the lock themselves. */
int32_t handles_number(const struct handles *map, word handle);
void handles_put_number(struct handles *map, word handle, int32_t number);
int32_t handles_take_number(struct handles *map, word handle);

#pragma GCC visibility pop
#endif
