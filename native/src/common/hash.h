#ifndef WEFT_HASH_H
#define WEFT_HASH_H

#include <stdint.h>

#define HASH_SEED UINT64_C(0xcbf29ce484222325)

/* FNV-1a. Chain calls to hash several texts. */
static inline uint64_t hash_text(uint64_t hash, const char *text) {
  do {
    hash = (hash ^ (uint8_t)*text) * UINT64_C(0x100000001b3);
  } while (*text++);
  return hash;
}

/* The top `bits` bits of a Fibonacci hash. */
static inline uint32_t hash_word(uint64_t word, unsigned bits) {
  return (uint32_t)((word * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - bits));
}

#endif
