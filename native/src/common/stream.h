/*
 * A stream's buffer and all of its state that is not yet records, in memory that the owner shares
 * with the host's agent. So the agent can save what a hung or killed process never wrote.
 *
 * Only the owner changes anything but `saved`. It clears state before it publishes the records
 * that replace it, so an onlooker may miss a call but never counts one twice.
 */
#ifndef WEFT_STREAM_H
#define WEFT_STREAM_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/format.h"

#pragma GCC visibility push(hidden)

enum {
  STREAM_BYTES = 256 << 10, /* fits the second-level cache */
  MAX_RECORD = 2 * MAX_TEXT + 128,
  MAX_DEPTH = 64,
  MAX_SLOTS = 1024,
  MAX_PAIRS = 4096,
  MAX_TOTAL_BYTES = 56,
  MAX_PAIR_BYTES = 40,
  MAX_BIN_BYTES = MAX_TOTAL_BYTES * (1 + MAX_SLOTS) + MAX_PAIR_BYTES * MAX_PAIRS,
  /* Room that stream_save needs beside the stream. */
  SAVE_BYTES = MAX_BIN_BYTES + 32 * MAX_DEPTH + STREAM_BYTES,
};

_Static_assert(MAX_BIN_BYTES + MAX_RECORD <= STREAM_BYTES, "a whole bin fits an empty buffer");

/* What becomes of a call. */
enum mode { MODE_OFF, MODE_TRACE, MODE_TOTALS, MODE_PAUSED };

/* A call or region that has begun. */
struct frame {
  uint64_t start;
  uint16_t slot;
  uint8_t mode;
  bool opened; /* its R_OPEN is written */
};

/* The calls of one slot in the current bin. */
struct total {
  uint64_t calls, ticks, least, most;
  uint64_t bytes_plus_1;
  bool listed;
};

/* Something that a call did; see the effects in format.h. */
struct effect {
  int32_t type, comm, peer, tag;
  int64_t bytes;
};

/* Effects in the current bin that differ only in size. */
struct pair {
  struct effect sum;
  uint64_t count;
};

struct bin {
  uint32_t kind;
  uint32_t listed_count, pair_count;
  uint64_t first, last;
  uint16_t listed[MAX_SLOTS];
  struct total totals[MAX_SLOTS];
  struct pair pairs[MAX_PAIRS];
};

struct stream {
  _Atomic uint32_t used;
  uint32_t depth;
  _Atomic uint64_t base;  /* the offset within the stream of bytes[0] */
  _Atomic uint64_t saved; /* all below this offset is in the file */
  uint64_t process;
  uint64_t clock;
  uint32_t number;
  struct frame frames[MAX_DEPTH];
  struct bin bin;
  uint8_t bytes[STREAM_BYTES];
};

static inline uint8_t *put_effect(uint8_t *at, struct effect effect) {
  *at++ = (uint8_t)effect.type;
  at = put(at, (uint32_t)effect.comm + 1);
  at = put(at, (uint32_t)effect.peer + 1);
  at = put(at, (uint32_t)effect.tag);
  return put(at, (uint64_t)effect.bytes + 1);
}

/* At most MAX_BIN_BYTES. */
uint8_t *put_bin(uint8_t *at, const struct bin *bin);

/* Writes one block at the file's position. Returns 0 or an errno. */
int stream_write_block(int fd, const struct stream *stream, uint32_t flags, uint64_t offset,
                       const uint8_t *records, size_t length);

bool stream_has_unsaved(const struct stream *stream);

/*
 * For onlookers: appends the unsaved records to `trace_fd`, then writes a snapshot to
 * `snapshot_fd`. `room` holds SAVE_BYTES. Returns 0 or an errno.
 */
int stream_save(struct stream *stream, int trace_fd, int snapshot_fd, uint8_t *room);

#pragma GCC visibility pop
#endif
