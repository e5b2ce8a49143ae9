#include "recorder/mpi/handles.h"

#include <stdlib.h>

#include "common/hash.h"
#include "recorder/mpi/library.h"

enum { FIRST_BITS = 6 };

static size_t mask_of(const struct handles *map) { return ((size_t)1 << map->bits) - 1; }

/* Linear probing: the handle's entry, or the free one where it would go. */
static struct handle_entry *entry_for(const struct handles *map, word handle) {
  size_t place = hash_word((uint64_t)handle, map->bits);
  while (map->entries[place].value && map->entries[place].handle != handle) {
    place = (place + 1) & mask_of(map);
  }
  return &map->entries[place];
}

void *handles_get(const struct handles *map, word handle) {
  return map->entries ? entry_for(map, handle)->value : NULL;
}

static bool grow(struct handles *map) {
  struct handles larger = {.bits = map->entries ? map->bits + 1 : FIRST_BITS, .count = map->count};
  larger.entries = calloc(mask_of(&larger) + 1, sizeof *larger.entries);
  if (!larger.entries) return false;
  for (size_t i = 0; map->entries && i <= mask_of(map); i++) {
    if (map->entries[i].value) *entry_for(&larger, map->entries[i].handle) = map->entries[i];
  }
  free(map->entries);
  *map = larger;
  return true;
}

bool handles_put(struct handles *map, word handle, void *value) {
  if (2 * map->count >= mask_of(map) && !grow(map)) return false;
  struct handle_entry *entry = entry_for(map, handle);
  map->count += !entry->value;
  *entry = (struct handle_entry){handle, value};
  return true;
}

void *handles_remove(struct handles *map, word handle) {
  struct handle_entry *entry = map->entries ? entry_for(map, handle) : NULL;
  void *value = entry ? entry->value : NULL;
  if (!value) return NULL;
  entry->value = NULL;
  map->count--;
  /* Those that probed past the entry are placed again. */
  size_t place = (size_t)(entry - map->entries);
  while (map->entries[place = (place + 1) & mask_of(map)].value) {
    struct handle_entry moved = map->entries[place];
    map->entries[place].value = NULL;
    *entry_for(map, moved.handle) = moved;
  }
  return value;
}

int32_t handles_number(const struct handles *map, word handle) {
  mpi_lock();
  word stored = (word)handles_get(map, handle);
  mpi_unlock();
  return (int32_t)(stored - 1);
}

void handles_put_number(struct handles *map, word handle, int32_t number) {
  mpi_lock();
  handles_remove(map, handle);
  if (number != NONE) handles_put(map, handle, (void *)((word)number + 1));
  mpi_unlock();
}

int32_t handles_take_number(struct handles *map, word handle) {
  mpi_lock();
  word stored = (word)handles_remove(map, handle);
  mpi_unlock();
  return (int32_t)(stored - 1);
}
